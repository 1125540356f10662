#version 330
#extension GL_ARB_separate_shader_objects : require

// Puts away the sunrise's glow, which would tint the sky. Debug shapes share this shader.

#include <minecraft:dynamictransforms.glsl>
#include <minecraft:projection.glsl>
#include <minecraft:skybox_config.glsl>
#include <skywright:build.glsl>
#include <skywright:view.glsl>

layout(location = 0) in vec3 Position;
layout(location = 1) in vec4 Color;

layout(location = 0) out vec4 vertexColor;

// The glow is a white fan, solid at its tip and clear along a tilted rim.
bool isGlow() {
    bool isTip = Color == vec4(1.0) && Position == vec3(0.0, 100.0, 0.0);
    bool isRim = Color == vec4(1.0, 1.0, 1.0, 0.0)
        && abs(length(Position.xy) - 120.0) < 0.1
        && abs(Position.z + Position.y / 3.0) < 0.1;
    // Its matrix has no shift, and points z at the ground, which is never to the left or right.
    return (isTip || isRim) && ModelViewMat[3].xyz == vec3(0.0) && abs(ModelViewMat[2].x) < 1e-4;
}

void main() {
    gl_Position = ProjMat * ModelViewMat * vec4(Position, 1.0);
    vertexColor = Color;

#if SKY_ON
    if (SKY_HIDES_GAME_SKY && isGlow()) {
        gl_Position = NOWHERE;
    }
#endif
}
