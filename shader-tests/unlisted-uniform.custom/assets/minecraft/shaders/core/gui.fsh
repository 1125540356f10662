#version 150
uniform float Strength;
out vec4 color;
void main() { color = vec4(Strength); }
