#version 330
flat in vec2 texCoord0;
out vec4 color;
void main() { color = vec4(1.0); }
