layout(location = 0) out vec4 fragColor;

void calculateDepthBounds(float depth, float cover) { fragColor = vec4(deviceToLinearDepth(depth) * OIT_FULLY_OPAQUE_ALPHA); }
