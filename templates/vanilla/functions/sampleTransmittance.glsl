#if BEFORE_26_4
float sampleTransmittance(ivec2 pixel, float depth, float showing) {
    vec4 front = texelFetch(Coeff0, pixel, 0);
    vec4 back = texelFetch(Coeff1, pixel, 0);
#else
float sampleTransmittance(float depth, float showing) {
    vec4 front = subpassLoad(Bins0);
    vec4 back = subpassLoad(Bins1);
#endif
    float sums[8] = float[8](front.x, front.y, front.z, front.w, back.x, back.y, back.z, back.w);
    return toTransmittance(sampleAbsorbance(sums, depth, toAbsorbance(showing)));
}
