#version 330
in vec3 Position;
out vec2 texCoord0;
void main() { gl_Position = vec4(Position, 1.0); }
