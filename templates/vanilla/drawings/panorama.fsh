void stand_in_draw() {
    fragColor = textureLod(Sampler0, texCoord0, 0.0);
}
