#version 330
out vec4 color;
float brightness() { return 1; }
void main() { color = vec4(brightness()); }
