#define EARLY
#version 330
#extension GL_ARB_separate_shader_objects : require
layout(location = 0) out vec4 color;
void main() { color = vec4(1.0); }
