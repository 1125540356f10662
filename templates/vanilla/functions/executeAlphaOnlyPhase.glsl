void executeAlphaOnlyPhase(float depth, float cover) {
#if defined(OIT_ADDITIVE)
    discard;
#elif defined(OIT_DEPTH_BOUNDS)
    if (cover < 0.01) discard;
    calculateDepthBounds(depth, cover);
#elif defined(OIT_TRANSMITTANCE) && BEFORE_26_4
    addTransmittance(1.0 - cover);
#elif defined(OIT_TRANSMITTANCE)
    addTransmittance(1.0 - cover, depth);
#endif
}
