void stand_in_draw() {
    stand_in_finish(ColorModulator * vertexColor * texture(Sampler0, clamp(texCoord0, 0.0, 1.0)));
}
