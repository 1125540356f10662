#version 330
#moj_import <globals.glsl>
// #moj_import <fog.glsl>
out vec4 color;
void main() { color = FogColor; }
