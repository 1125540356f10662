#version 330
in float i;
out vec4 color;
void main() {
    for (int i = 0; i < 4; i++) color[i] = 1.0;
    color *= i;
}
