void stand_in_draw() {
    vec3 mixed = textureLod(InSampler, texCoord, 0.0).rgb * mat3(RedMatrix, GreenMatrix, BlueMatrix);
    fragColor = vec4(1.8 * mixed - 0.8 * dot(mixed, vec3(0.3, 0.59, 0.11)), 1.0);
}
