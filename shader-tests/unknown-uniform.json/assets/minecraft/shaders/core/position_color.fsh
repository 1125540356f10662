#version 150
uniform sampler2D Sampler2;
out vec4 color;
void main() { color = texelFetch(Sampler2, ivec2(0), 0); }
