float linear_fog_fade(float reach, float from, float to) {
    return reach <= from ? 1.0 : reach >= to ? 0.0 : 1.0 - smoothstep(from, to, reach);
}
