#version 330
layout(location = 1) out vec4 color;
void main() { color = vec4(1.0); }
