#version 400
in vec2 texCoord0;
out vec4 color;
void main() { color = interpolateAtCentroid(texCoord0).xyxy; }
