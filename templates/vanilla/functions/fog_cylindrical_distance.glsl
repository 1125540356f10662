float fog_cylindrical_distance(vec3 point) {
    return max(abs(point.y), length(point.xz));
}
