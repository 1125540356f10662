#version 330
uniform sampler2D Sampler0;
in vec2 uv;
out vec4 color;
void main() {
    color = texture(Sampler0, uv);
#ifdef IS_GRAYSCALE
    color = color.rrrr;
#endif
}
