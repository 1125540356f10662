// Nothing behind the nearest opaque surface needs a share of the depth bins.
void stand_in_draw() {
#if BEFORE_26_4
    fragColor = texelFetch(DepthBoundsSampler, ivec2(gl_FragCoord.xy), 0);
#else
    fragColor = subpassLoad(DepthBoundsSampler);
#endif
    fragColor.y = min(fragColor.y, deviceToLinearDepth(fragColor.w));
    gl_FragDepth = fragColor.w;
}
