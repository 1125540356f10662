// Writes a surface's color through any fog, or its share of one phase of improved transparency.
void stand_in_finish(vec4 surface) {
#ifdef OIT_ALPHA_ONLY
    executeAlphaOnlyPhase(gl_FragCoord.z, surface.a);
#else
    float fogStrength = 1.0;
#ifdef OIT_ACCUMULATE
    surface = sampleColorForAccumulation(surface);
    fogStrength = surface.a;
#endif
#if NAMED_beacon
    // A beam's corners are too far apart to tell its distance.
    float sphericalVertexDistance = 1.0 / gl_FragCoord.w, cylindricalVertexDistance = sphericalVertexDistance;
#endif
#ifdef USES_apply_fog
    surface = apply_fog(surface, sphericalVertexDistance, cylindricalVertexDistance, FogEnvironmentalStart, FogEnvironmentalEnd,
        FogRenderDistanceStart, FogRenderDistanceEnd, vec4(fogStrength * FogColor.rgb, FogColor.a));
#endif
    fragColor = surface;
#endif
}

