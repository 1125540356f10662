void stand_in_draw() {
    fragColor = ColorModulator * texture(Sampler0, texCoord0);
    if (fragColor.a < 0.1) discard;
    float cover = total_fog_value(sphericalVertexDistance, cylindricalVertexDistance,
        FogEnvironmentalStart, FogEnvironmentalEnd, FogRenderDistanceStart, FogRenderDistanceEnd);
    fragColor.rgb *= GlintAlpha - GlintAlpha * cover;
}
