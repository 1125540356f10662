vec2 minecraft_compute_light(vec3 first, vec3 second, vec3 facing) {
    return facing * mat2x3(first, second);
}
