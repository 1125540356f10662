#version 330
#extension GL_ARB_separate_shader_objects : require

// The game fogs over the lower sky here. That would hide half of the pictures, so only murk is left.

#include <minecraft:dynamictransforms.glsl>
#include <minecraft:fog.glsl>
#include <minecraft:skybox_config.glsl>
#include <skywright:build.glsl>
#include <skywright:murk.glsl>

layout(std140) uniform SkyOccluderInfo {
    float OcclusionStartAngle;
    float OcclusionEndAngle;
};

layout(location = 0) in vec3 viewDirection;

layout(location = 0) out vec4 fragColor;

void main() {
#if SKY_ON
    float cover = float(inMurk());
#else
    float elevation = degrees(asin(clamp(normalize(viewDirection * mat3(ModelViewMat)).y, -1.0, 1.0)));
    float along = (elevation - OcclusionStartAngle) / (OcclusionEndAngle - OcclusionStartAngle);
    float cover = smoothstep(0.0, 1.0, along);
#endif
    fragColor = vec4(ColorModulator.rgb, cover);
}
