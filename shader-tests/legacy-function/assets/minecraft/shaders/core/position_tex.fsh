#version 330
uniform sampler2D Sampler0;
out vec4 color;
void main() { color = texture2D(Sampler0, vec2(0.5)); }
