vec4 minecraft_mix_light_separate(vec2 strengths, vec4 surface) {
    float direct = dot(max(strengths, 0.0), vec2(MINECRAFT_LIGHT_POWER));
    surface.rgb *= min(direct + MINECRAFT_AMBIENT_LIGHT, 1.0);
    return surface;
}
