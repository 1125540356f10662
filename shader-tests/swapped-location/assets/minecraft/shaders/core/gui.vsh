#version 330
#extension GL_ARB_separate_shader_objects : require
layout(location = 0) in vec3 Position;
layout(location = 0) out vec4 tint;
layout(location = 1) out vec4 glow;
void main() { gl_Position = tint = glow = vec4(Position, 1.0); }
