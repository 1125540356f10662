#version 330
float shade = 0.5
out vec4 color;
void main() { color = vec4(1.0); }
