// Each level of light is 16 units. Before 1.21.9 it falls between two texels.
vec4 minecraft_sample_lightmap(sampler2D levels, ivec2 light) {
    vec2 level = vec2(light) / 16.0;
#if BEFORE_1_21_9
    level -= 0.5;
#endif
    return texture(levels, (clamp(level, 0.0, 15.0) + 0.5) / 16.0);
}
