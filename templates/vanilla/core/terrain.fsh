void draw() {
    // Sharp texels from a linear sampler: only the last pixel's width of each is blended.
    vec2 at = texCoord0 * vec2(TextureSize);
    vec2 sharp = round(at) + clamp((at - round(at)) / max(fwidth(at), 1e-6), -0.5, 0.5);
    vec4 surface = vertexColor * textureGrad(Sampler0, sharp / vec2(TextureSize), dFdx(texCoord0), dFdy(texCoord0));
#ifdef ALPHA_CUTOUT
    if (surface.a < ALPHA_CUTOUT) discard;
#endif
    fragColor = apply_fog(surface, sphericalVertexDistance, cylindricalVertexDistance,
        FogEnvironmentalStart, FogEnvironmentalEnd, FogRenderDistanceStart, FogRenderDistanceEnd, FogColor);
}
