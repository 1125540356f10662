#version 330
uniform vec2 Spare;
uniform vec3 Shift;
in vec3 Position;
void main() { gl_Position = vec4(Position + Shift, 1.0); }
