#version 330
uniform float GameTime;
uniform vec4 ColorModulator;
out vec4 color;
void main() { color = ColorModulator * GameTime; }
