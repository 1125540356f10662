#version 330
#extension GL_ARB_separate_shader_objects : require
layout(location = 0) in vec3 Position;
layout(location = 0) out vec2 renamed;
layout(location = 5) out float unread;
void main() { gl_Position = vec4(Position, 1.0); renamed = Position.xy; }
