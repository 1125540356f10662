#version 330
layout(std140) uniform Tint { vec3 Color; float Amount; };
out vec4 color;
void main() { color = vec4(Color, Amount); }
