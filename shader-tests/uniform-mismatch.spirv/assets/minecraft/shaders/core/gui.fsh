#version 330
#extension GL_ARB_separate_shader_objects : require
layout(std140) uniform Projection { mat4 Lens; };
layout(location = 0) out vec4 color;
void main() { color = Lens[0]; }
