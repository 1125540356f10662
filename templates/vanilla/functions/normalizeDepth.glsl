// From 0 at this pixel's nearest translucent surface to 1 at its farthest.
float normalizeDepth(float depth) {
#if BEFORE_26_4
    vec2 bounds = texelFetch(DepthBoundsSampler, ivec2(gl_FragCoord.xy), 0).xy;
#else
    vec2 bounds = subpassLoad(DepthBoundsSampler).xy;
#endif
    return clamp((deviceToLinearDepth(depth) + bounds.x) / max(bounds.y + bounds.x, 1e-4), 0.0, 1.0);
}
