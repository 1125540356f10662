void stand_in_draw() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 cloud = texelFetch(InSampler, pixel, 0);
    if (cloud.a <= 0.0) discard;
    float depth = texelFetch(InDepthSampler, pixel, 0).x;
    gl_FragDepth = depth;
#if defined(OIT_ALPHA_ONLY)
    executeAlphaOnlyPhase(depth, cloud.a);
#elif defined(OIT_ACCUMULATE)
    fragColor = sampleColorForAccumulation(vec4(cloud.rgb / cloud.a, cloud.a), depth);
#else
    fragColor = vec4(cloud.rgb / cloud.a, cloud.a);
#endif
}
