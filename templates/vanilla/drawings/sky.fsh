void stand_in_draw() {
    float end = FogSkyEnd;
    fragColor = apply_fog(ColorModulator, sphericalVertexDistance, cylindricalVertexDistance, 0.0, end, end, end, FogColor);
}
