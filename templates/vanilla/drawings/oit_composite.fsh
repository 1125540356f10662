void stand_in_draw() {
    // Any depth past 1 lies behind every surface.
#if BEFORE_26_4
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 sum = texelFetch(Sampler0, pixel, 0);
    float showing = sampleTransmittance(pixel, 1e5, 1.0);
    gl_FragDepth = texelFetch(DepthBoundsSampler, pixel, 0).z;
#else
    vec4 sum = subpassLoad(AccumulateSampler);
    float showing = sampleTransmittance(1e5, 1.0);
    gl_FragDepth = subpassLoad(DepthBoundsSampler).z;
#endif
    float cover = 1.0 - showing * step(OIT_FULLY_OPAQUE_TOTAL_TRANSMITTANCE, showing);
    if (max(cover, sum.r + sum.g + sum.b) < 1e-5) discard;
    fragColor = vec4(sum.a > 1e-5 ? sum.rgb * cover / sum.a : sum.rgb, cover);
}
