#version 330
#moj_import <dynamictransforms.glsl>
#moj_import <tint.glsl>
out vec4 color;
void main() { color = tint(); }
