float fog_spherical_distance(vec3 point) {
    return sqrt(dot(point, point));
}
