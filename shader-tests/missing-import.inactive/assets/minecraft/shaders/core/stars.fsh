#version 330
#if 0
#moj_import <nothing.glsl>
#endif
out vec4 color;
void main() { color = vec4(1.0); }
