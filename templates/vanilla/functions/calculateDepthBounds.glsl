// The target keeps the greatest of each: minus the nearest, the farthest, and two device depths.
void calculateDepthBounds(float depth, float cover) {
    float away = deviceToLinearDepth(depth);
    fragColor = vec4(-away, away, depth, depth * float(cover > OIT_FULLY_OPAQUE_ALPHA));
}
