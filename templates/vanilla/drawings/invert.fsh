void stand_in_draw() {
    vec3 seen = textureLod(InSampler, texCoord, 0.0).rgb;
    fragColor = vec4(seen + InverseAmount * (1.0 - 2.0 * seen), 1.0);
}
