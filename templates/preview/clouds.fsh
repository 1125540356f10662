#version 330
#extension GL_ARB_separate_shader_objects : require

#include <minecraft:fog.glsl>

layout(location = 0) in vec3 fromEye;
layout(location = 1) in vec4 tint;

layout(location = 0) out vec4 fragColor;

void main() {
    float end = min(FogCloudsEnd, CLOUD_REACH);
    fragColor = vec4(tint.rgb, tint.a * (1.0 - smoothstep(0.0, end, length(fromEye))));
}
