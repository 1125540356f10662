// Each level of light is 16 units, and has a texel of its own.
#if BEFORE_26_4
vec4 sample_lightmap(sampler2D levels, ivec2 light) {
    return texture(levels, (clamp(vec2(light) / 16.0, 0.0, 15.0) + 0.5) / 16.0);
}
#else
vec4 sample_lightmap(sampler2D levels, vec2 share) {
    return texture(levels, (clamp(16.0 * share, 0.0, 15.0) + 0.5) / 16.0);
}

vec4 sample_lightmap(sampler2D levels, ivec2 light) {
    return sample_lightmap(levels, vec2(light) / 255.0);
}
#endif
