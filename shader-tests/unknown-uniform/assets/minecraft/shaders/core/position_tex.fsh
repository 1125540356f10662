#version 330
#moj_import <minecraft:fog.glsl>
out vec4 color;
void main() { color = FogColor; }
