#version 330
#extension GL_ARB_separate_shader_objects : require
layout(location = 0) in vec3 Position;
layout(location = 0) out vec4 tints[2];
void main() { gl_Position = tints[0] = tints[1] = vec4(Position, 1.0); }
