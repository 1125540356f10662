void stand_in_draw() {
#ifdef USES_linear_fog
    fragColor = linear_fog(ColorModulator, vertexDistance, FogStart, FogEnd, FogColor);
#else
    stand_in_finish(ColorModulator);
#endif
}
