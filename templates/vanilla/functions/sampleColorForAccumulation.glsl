vec4 stand_in_weigh(vec4 surface, float depth) {
    surface.rgb *= surface.a;
#ifdef OIT_ADDITIVE
    surface.a = 0.0;
#endif
#if BEFORE_26_4
    return surface * sampleTransmittance(ivec2(gl_FragCoord.xy), normalizeDepth(depth), 1.0 - surface.a);
#else
    return surface * sampleTransmittance(normalizeDepth(depth), 1.0 - surface.a);
#endif
}

#if !BEFORE_26_4
vec4 sampleColorForAccumulation(vec4 surface, float depth) {
    return stand_in_weigh(surface, depth);
}
#endif

vec4 sampleColorForAccumulation(vec4 surface) {
    return stand_in_weigh(surface, gl_FragCoord.z);
}
