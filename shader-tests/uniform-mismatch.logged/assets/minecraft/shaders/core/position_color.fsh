#version 150
uniform mat3 ProjMat;
out vec4 color;
void main() { color = vec4(1.0); }
