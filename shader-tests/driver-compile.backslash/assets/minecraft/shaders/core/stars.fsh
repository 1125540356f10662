#version 330
// Copied from C:\packs\
const float BRIGHTNESS = 0.5;
out vec4 color;
void main() { color = vec4(BRIGHTNESS); }
