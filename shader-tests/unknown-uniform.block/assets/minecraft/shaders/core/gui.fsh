#version 150
layout(std140) uniform Fog { vec4 FogColor; };
out vec4 color;
void main() { color = FogColor; }
