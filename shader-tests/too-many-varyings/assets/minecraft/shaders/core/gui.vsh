#version 330
in vec3 Position;
out vec4 many[20000000];
void main() { gl_Position = many[0] = vec4(Position, 1.0); }
