#version 330
layout(std140) uniform Tint { float Red; float Green; };
layout(location = 0) out vec4 color;
void main() { color = vec4(Red, Green, 0.0, 1.0); }
