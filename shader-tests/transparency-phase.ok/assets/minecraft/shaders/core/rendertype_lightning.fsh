#version 330
#include <minecraft:oit.glsl>
#ifndef OIT_ALPHA_ONLY
layout(location = 0) out vec4 color;
#endif
void main() {
#if defined(OIT_ALPHA_ONLY)
    executeAlphaOnlyPhase(gl_FragCoord.z, 0.5);
#elif defined(OIT_ACCUMULATE)
    color = sampleColorForAccumulation(vec4(0.5));
#else
    color = vec4(0.5);
#endif
}
