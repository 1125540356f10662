#version 330
#extension GL_ARB_separate_shader_objects : require
#ifdef RENDERPEARL_EXPLICIT_DEPTH_INVARIANCE
int apple = 0.5;
#endif
layout(location = 0) out vec4 color;
void main() { color = vec4(1.0); }
