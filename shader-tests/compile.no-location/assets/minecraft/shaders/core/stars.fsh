#version 330
#extension GL_ARB_separate_shader_objects : require
out vec4 color;
void main() { color = vec4(1.0); }
