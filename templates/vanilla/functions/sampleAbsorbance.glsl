// What is absorbed in front of `depth`, less the surface's `own` share.
float sampleAbsorbance(float sums[OIT_NUMBER_OF_DEPTH_BINS], float depth, float own) {
    if (depth > 1.0) return sums[7];
    int bin = int(7.0 * depth);
    float past = 7.0 * depth - float(bin);
    return mix(bin == 0 ? 0.0 : sums[max(bin - 1, 0)], sums[bin] - own * (1.0 - past), past);
}
