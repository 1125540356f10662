#version 330
in vec3 Position;
out vec2 uv;
void main() {
    uv = Position.xy;
    gl_Position = vec4(Position, 1.0);
}
