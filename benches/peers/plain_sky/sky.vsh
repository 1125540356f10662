#version 330
in vec3 Position;
void main() { gl_Position = Position.y < 0.0 ? vec4(2.0) : vec4(Position.xz / 256.0, 0.5, 1.0); }
