// Each of eight bins sums what is absorbed in front of its far end. 26.3 itself stores wavelets.
vec4 stand_in_bins(float showing, float depth, float first) {
    return toAbsorbance(showing) * clamp(first + vec4(1.0, 2.0, 3.0, 4.0) - 7.0 * normalizeDepth(depth), 0.0, 1.0);
}

#if BEFORE_26_4
void addTransmittance(float showing) {
    coeff[0] = stand_in_bins(showing, gl_FragCoord.z, 0.0);
    coeff[1] = stand_in_bins(showing, gl_FragCoord.z, 4.0);
}
#else
void addTransmittance(float showing, float depth) {
    bins[0] = stand_in_bins(showing, depth, 0.0);
    bins[1] = stand_in_bins(showing, depth, 4.0);
}

void addTransmittance(float showing) {
    addTransmittance(showing, gl_FragCoord.z);
}
#endif
