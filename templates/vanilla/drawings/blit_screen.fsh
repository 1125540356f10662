void stand_in_draw() {
    fragColor = textureLod(InSampler, texCoord, 0.0);
}
