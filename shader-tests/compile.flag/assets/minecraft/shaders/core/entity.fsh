#version 330
#if defined(EMISSIVE)
#if EMISSIVE
#endif
#endif
out vec4 color;
void main() { color = vec4(1.0); }
