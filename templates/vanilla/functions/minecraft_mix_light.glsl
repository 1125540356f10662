vec4 minecraft_mix_light(vec3 first, vec3 second, vec3 facing, vec4 surface) {
    float direct = dot(max(facing * mat2x3(first, second), 0.0), vec2(MINECRAFT_LIGHT_POWER));
    surface.rgb *= min(direct + MINECRAFT_AMBIENT_LIGHT, 1.0);
    return surface;
}
