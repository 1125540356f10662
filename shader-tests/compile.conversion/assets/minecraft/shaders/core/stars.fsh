#version 330
out vec4 color;
void main() { color = vec3(1.0); }
