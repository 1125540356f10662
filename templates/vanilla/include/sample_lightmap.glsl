// Each level of light is 16 units, and has a texel of its own.
vec4 sample_lightmap(sampler2D levels, ivec2 light) {
    return texture(levels, (clamp(vec2(light) / 16.0, 0.0, 15.0) + 0.5) / 16.0);
}
