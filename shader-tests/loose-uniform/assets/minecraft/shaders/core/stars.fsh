#version 330
uniform float GameTime;
uniform vec2 ScreenSize;
out vec4 color;
void main() { color = ScreenSize.xyxy * GameTime; }
