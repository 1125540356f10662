#version 150
uniform float GameTime;
uniform vec4 Tint;
uniform float Unread;
out vec4 color;
void main() { color = Tint * GameTime; }
