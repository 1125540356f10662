void stand_in_draw() {
    gl_FragDepth = textureLod(InSampler, texCoord, 0.0).x;
}
