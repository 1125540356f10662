#version 330
#moj_import "parts/tint.glsl"
out vec4 color;
void main() { color = vec4(1.0); }
