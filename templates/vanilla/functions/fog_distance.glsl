// Shape 0 is a sphere, and any other an upright cylinder.
#if BEFORE_1_20_5
float fog_distance(mat4 view, vec3 point, int shape) {
    vec3 origin = view[3].xyz;
    vec3 up = view[1].xyz * point.y;
    vec3 across = view[0].xyz * point.x + view[2].xyz * point.z;
    return shape == 0 ? length(origin + up + across) : max(length(origin + up), length(origin + across));
}
#else
float fog_distance(vec3 point, int shape) {
    return shape == 0 ? length(point) : max(abs(point.y), length(point.xz));
}
#endif
