// The fog functions of 1.21.6, for a pack whose own fog.glsl has the older ones. They go through those, so the pack's fog stays.

float total_fog_value(float spherical, float cylindrical, float nearStart, float nearEnd, float farStart, float farEnd) {
    return 1.0 - linear_fog_fade(spherical, nearStart, nearEnd) * linear_fog_fade(cylindrical, farStart, farEnd);
}

vec4 apply_fog(vec4 color, float spherical, float cylindrical, float nearStart, float nearEnd, float farStart, float farEnd, vec4 fog) {
    return linear_fog(linear_fog(color, spherical, nearStart, nearEnd, fog), cylindrical, farStart, farEnd, fog);
}

float fog_spherical_distance(vec3 position) {
    return fog_distance(position, 0);
}

float fog_cylindrical_distance(vec3 position) {
    return fog_distance(position, 1);
}
