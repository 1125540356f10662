#version 330
#extension GL_ARB_separate_shader_objects : require

#include <minecraft:dynamictransforms.glsl>
#include <minecraft:fog.glsl>
#include <minecraft:skybox_config.glsl>
#include <skywright:murk.glsl>
#include <skywright:view.glsl>

layout(location = 0) in vec2 fogDistances;
layout(location = 1) in vec3 worldRay;
layout(location = 2) flat in int isStretched;

layout(location = 0) out vec4 fragColor;

void main() {
    if (isStretched != 0) {
        // Black, but for the share of fog that the sun's draw leaves room for, and the water's tint.
        fragColor = vec4(FogColor.rgb * (inMurk() ? 1.0 : horizonFog(worldRay)), 1.0);
    } else {
        float end = FogSkyEnd;
        fragColor = apply_fog(ColorModulator, fogDistances.x, fogDistances.y, 0.0, end, end, end, FogColor);
    }
}
