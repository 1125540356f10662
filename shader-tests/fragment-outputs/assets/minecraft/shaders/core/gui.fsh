#version 330
out vec4 red;
out vec4 green;
void main() {
    green = vec4(0.0, 1.0, 0.0, 1.0);
    red = vec4(1.0, 0.0, 0.0, 1.0);
}
