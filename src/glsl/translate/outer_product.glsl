// What naga writes for `outerProduct` crashes Mesa's Vulkan drivers.

mat2 skywright_outerProduct(vec2 a, vec2 b) { return mat2(a * b.x, a * b.y); }
mat2x3 skywright_outerProduct(vec3 a, vec2 b) { return mat2x3(a * b.x, a * b.y); }
mat2x4 skywright_outerProduct(vec4 a, vec2 b) { return mat2x4(a * b.x, a * b.y); }
mat3x2 skywright_outerProduct(vec2 a, vec3 b) { return mat3x2(a * b.x, a * b.y, a * b.z); }
mat3 skywright_outerProduct(vec3 a, vec3 b) { return mat3(a * b.x, a * b.y, a * b.z); }
mat3x4 skywright_outerProduct(vec4 a, vec3 b) { return mat3x4(a * b.x, a * b.y, a * b.z); }
mat4x2 skywright_outerProduct(vec2 a, vec4 b) { return mat4x2(a * b.x, a * b.y, a * b.z, a * b.w); }
mat4x3 skywright_outerProduct(vec3 a, vec4 b) { return mat4x3(a * b.x, a * b.y, a * b.z, a * b.w); }
mat4 skywright_outerProduct(vec4 a, vec4 b) { return mat4(a * b.x, a * b.y, a * b.z, a * b.w); }
