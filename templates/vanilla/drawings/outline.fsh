void stand_in_draw() {
    if (texture(Sampler0, texCoord0).a == 0.0) discard;
    fragColor = ColorModulator * vec4(vertexColor.rgb, 1.0);
}
