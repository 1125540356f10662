// naga cannot read `modf`.

float skywright_modf(float x, out float whole) { whole = trunc(x); return x - whole; }
vec2 skywright_modf(vec2 x, out vec2 whole) { whole = trunc(x); return x - whole; }
vec3 skywright_modf(vec3 x, out vec3 whole) { whole = trunc(x); return x - whole; }
vec4 skywright_modf(vec4 x, out vec4 whole) { whole = trunc(x); return x - whole; }
