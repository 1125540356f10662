void stand_in_draw() {
    vec2 tiles = InSize / MosaicSize;
    vec3 coarse = floor(textureLod(InSampler, floor(texCoord * tiles) / tiles, 0.0).rgb * Resolution) / Resolution;
    fragColor = vec4(1.5 * coarse - 0.5 * dot(coarse, vec3(0.3, 0.59, 0.11)), 1.0);
}
