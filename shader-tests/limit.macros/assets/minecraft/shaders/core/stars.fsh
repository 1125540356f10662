#version 330
#define TWICE(x) x + x
#define MANY(x) TWICE(TWICE(TWICE(TWICE(TWICE(TWICE(x))))))
out vec4 color;
void main() { color = vec4(MANY(MANY(MANY(MANY(MANY(1.0)))))); }
