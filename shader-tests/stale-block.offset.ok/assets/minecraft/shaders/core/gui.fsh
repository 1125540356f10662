#version 450
layout(std140) uniform Globals { layout(offset = 28) float GameTime; };
layout(location = 0) out vec4 color;
void main() { color = vec4(GameTime); }
