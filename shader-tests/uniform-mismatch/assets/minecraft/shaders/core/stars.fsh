#version 330
layout(std140) uniform Projection { mat4 Lens; };
out vec4 color;
void main() { color = Lens[0]; }
