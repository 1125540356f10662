#version 450
const float SHADES[2][2] = { { 0.2, 0.4 }, { 0.6, 0.8 } };
layout(location = 0) out vec4 color;
void main() { color = vec4(SHADES[int(gl_FragCoord.x) & 1][0]); }
