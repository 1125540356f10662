#version 330
in vec4 many[20000000];
out vec4 color;
void main() { color = many[0]; }
