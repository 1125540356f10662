vec4 apply_fog(vec4 clear, float radial, float upright, float nearFrom, float nearTo, float edgeFrom, float edgeTo, vec4 fog) {
    float cover = fog.a * total_fog_value(radial, upright, nearFrom, nearTo, edgeFrom, edgeTo);
    clear.rgb += (fog.rgb - clear.rgb) * cover;
    return clear;
}
