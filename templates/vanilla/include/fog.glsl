
float linear_fog_value(float reach, float from, float to) {
    return reach <= from ? 0.0 : reach >= to ? 1.0 : (reach - from) / (to - from);
}

float total_fog_value(float radial, float upright, float nearFrom, float nearTo, float edgeFrom, float edgeTo) {
    return max(linear_fog_value(radial, nearFrom, nearTo), linear_fog_value(upright, edgeFrom, edgeTo));
}

vec4 apply_fog(vec4 clear, float radial, float upright, float nearFrom, float nearTo, float edgeFrom, float edgeTo, vec4 fog) {
    float cover = fog.a * total_fog_value(radial, upright, nearFrom, nearTo, edgeFrom, edgeTo);
    clear.rgb += (fog.rgb - clear.rgb) * cover;
    return clear;
}

float fog_spherical_distance(vec3 point) {
    return sqrt(dot(point, point));
}

float fog_cylindrical_distance(vec3 point) {
    return max(abs(point.y), length(point.xz));
}
