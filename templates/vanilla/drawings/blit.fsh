void stand_in_draw() {
    fragColor = ColorModulate * textureLod(InSampler, texCoord, 0.0);
}
