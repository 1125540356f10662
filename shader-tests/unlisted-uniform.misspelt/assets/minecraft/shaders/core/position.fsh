#version 150
uniform float GameTime;
out vec4 color;
void main() { color = vec4(GameTime); }
