#version 330
in vec3 Position;
in vec2 UV0;
out float unread;
out vec2 texCoord0;
void main() { gl_Position = vec4(Position, 1.0); texCoord0 = UV0; unread = 1.0; }
