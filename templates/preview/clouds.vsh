#version 330
#extension GL_ARB_separate_shader_objects : require

#include <minecraft:dynamictransforms.glsl>
#include <minecraft:projection.glsl>

layout(location = 0) in vec3 Position;
layout(location = 1) in vec4 Color;

layout(location = 0) out vec3 fromEye;
layout(location = 1) out vec4 tint;

void main() {
    fromEye = Position + ModelOffset;
    tint = Color * ColorModulator;
    gl_Position = ProjMat * (ModelViewMat * vec4(fromEye, 1.0));
}
