
#define MINECRAFT_LIGHT_POWER (0.6)
#define MINECRAFT_AMBIENT_LIGHT (0.4)

vec2 minecraft_compute_light(vec3 first, vec3 second, vec3 facing) {
    return facing * mat2x3(first, second);
}

vec4 minecraft_mix_light_separate(vec2 strengths, vec4 surface) {
    float direct = dot(max(strengths, 0.0), vec2(MINECRAFT_LIGHT_POWER));
    surface.rgb *= min(direct + MINECRAFT_AMBIENT_LIGHT, 1.0);
    return surface;
}

vec4 minecraft_mix_light(vec3 first, vec3 second, vec3 facing, vec4 surface) {
    return minecraft_mix_light_separate(minecraft_compute_light(first, second, facing), surface);
}
