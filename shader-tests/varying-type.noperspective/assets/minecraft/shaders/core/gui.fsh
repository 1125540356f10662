#version 330
#extension GL_ARB_separate_shader_objects : require
layout(location = 0) noperspective in vec4 vertexColor;
layout(location = 0) out vec4 color;
void main() { color = vertexColor; }
