#version 330
#moj_import <minecraft:global.glsl>
out vec4 color;
void main() { color = vec4(1.0); }
