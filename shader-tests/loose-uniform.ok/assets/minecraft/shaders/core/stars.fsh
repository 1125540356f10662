#version 330
uniform float Unused;
out vec4 color;
void main() { color = vec4(1.0); }
