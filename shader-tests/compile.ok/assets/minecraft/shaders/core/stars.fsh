#version 330
#moj_import <macros.glsl>
out vec4 color;
void main() { color = JOIN(vec, 4)(HALF(
    1.0)); }
