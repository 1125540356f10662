#version 330
#extension GL_ARB_separate_shader_objects : require
#include "tint.glsl"
#include <own:shade.glsl>
#include <globals.glsl>
#include <minecraft:globals.glsl>
layout(location = 0) out vec4 color;
void main() { color = TINT * SHADE; }
