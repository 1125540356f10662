#version 330
#extension GL_ARB_shader_draw_parameters : enable
in vec3 Position;
void main() { gl_Position = vec4(Position, 1.0); gl_Position.x += gl_BaseVertexARB; }
