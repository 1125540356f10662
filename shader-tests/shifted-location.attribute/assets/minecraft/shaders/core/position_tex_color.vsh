#version 330
in vec3 Position;
in vec4 Color;
out vec2 texCoord0;
out vec4 vertexColor;
void main() { gl_Position = vec4(Position, 1.0); texCoord0 = vec2(0.0); vertexColor = Color; }
