#version 330
layout(location = 0) in vec2 texCoord0;
layout(location = 0) out vec4 color;
void main() { color = vec4(1.0); }
