float cylindrical_distance(mat4 view, vec3 point) {
    vec3 origin = view[3].xyz;
    return max(length(origin + view[1].xyz * point.y), length(origin + view[0].xyz * point.x + view[2].xyz * point.z));
}
