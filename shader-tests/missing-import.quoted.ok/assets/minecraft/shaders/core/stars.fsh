#version 330
#moj_import "../core/tint.glsl"
out vec4 color;
void main() { color = TINT; }
