#version 330
// #moj_import <nothing.glsl>
#moj_import <globals.glsl>
out vec4 color;
void main() { color = vec4(1.0); }
