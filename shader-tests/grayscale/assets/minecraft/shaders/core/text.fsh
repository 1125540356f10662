#version 330
// IS_GRAYSCALE is only named here.
uniform sampler2D Sampler0;
in vec2 uv;
out vec4 color;
void main() { color = texture(Sampler0, uv); }
