void draw() {
    vec4 surface = ColorModulator * vertexColor * texture(Sampler0, texCoord0);
    if (surface.a < 0.1) discard;
    fragColor = apply_fog(surface, sphericalVertexDistance, cylindricalVertexDistance,
        FogEnvironmentalStart, FogEnvironmentalEnd, FogRenderDistanceStart, FogRenderDistanceEnd, FogColor);
}
