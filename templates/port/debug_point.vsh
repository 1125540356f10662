#version 330
#extension GL_ARB_separate_shader_objects : require

// The game draws its debug points with your position_color.fsh, so they need its inputs too.

#include <minecraft:dynamictransforms.glsl>
#include <minecraft:projection.glsl>

layout(location = 0) in vec3 Position;
layout(location = 1) in vec4 Color;
layout(location = 2) in float LineWidth;

layout(location = 0) out vec4 vertexColor;

void main() {
    vec4 seen = ModelViewMat * vec4(Position, 1.0);
    gl_Position = ProjMat * seen;
    gl_PointSize = LineWidth;
    vertexColor = Color;
}
