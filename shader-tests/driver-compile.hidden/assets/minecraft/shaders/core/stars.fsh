#version 330
out vec4 color;
float round(float value) { return floor(value + 0.5); }
void main() { color = round(gl_FragCoord); }
