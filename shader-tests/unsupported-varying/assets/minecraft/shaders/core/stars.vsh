#version 330
#extension GL_ARB_separate_shader_objects : require
layout(location = 0) in vec3 Position;
struct Pair { float first, second; };
layout(location = 0) out Pair pair;
void main() { gl_Position = vec4(Position, 1.0); }
