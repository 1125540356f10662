vec4 linear_fog(vec4 clear, float reach, float from, float to, vec4 fog) {
    float cover = reach <= from ? 0.0 : reach >= to ? 1.0 : smoothstep(from, to, reach);
    clear.rgb += (fog.rgb - clear.rgb) * cover * fog.a;
    return clear;
}
