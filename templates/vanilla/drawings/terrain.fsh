void stand_in_draw() {
#ifdef USES_TextureSize
    vec4 surface = vertexColor * sampleNearest(Sampler0, texCoord0, 1.0 / vec2(TextureSize));
#else
    vec4 surface = vertexColor * ColorModulator * texture(Sampler0, texCoord0);
#endif
#ifdef ALPHA_CUTOUT
    if (surface.a < ALPHA_CUTOUT) discard;
#endif
    ivec2 pixel = ivec2(gl_FragCoord.xy);
#ifdef USES_WaterMaskSampler
    if (texelFetch(WaterMaskSampler, pixel, 0).r >= gl_FragCoord.z) discard;
#endif

#if defined(USES_linear_fog_value)
    // Far terrain fades into what lies behind it: with Improved Fog the sky, otherwise the fog.
    vec3 behind = FogColor.rgb;
#ifdef USES_SkySampler
    behind = texelFetch(SkySampler, pixel, 0).rgb;
#endif
#ifdef USES_CloudsSampler
    vec4 cloud = texelFetch(CloudsSampler, pixel, 0);
    if (texelFetch(CloudsDepthSampler, pixel, 0).r <= gl_FragCoord.z) behind += cloud.rgb - cloud.a * behind;
#endif
    float haze = linear_fog_value(sphericalVertexDistance, FogEnvironmentalStart, FogEnvironmentalEnd);
    float edge = linear_fog_value(cylindricalVertexDistance, FogRenderDistanceStart, FogRenderDistanceEnd);
    vec3 fog = mix(FogColor.rgb, behind, max(edge, smoothstep(0.9, 1.0, haze)));
    surface.rgb = mix(behind, mix(surface.rgb, fog, max(haze, edge)), chunkVisibility);
#elif defined(USES_chunkVisibility)
    surface.rgb = mix(FogColor.rgb, surface.rgb, chunkVisibility);
#elif defined(USES_ChunkVisibility)
    surface.rgb = mix(FogColor.rgb, surface.rgb, ChunkVisibility);
#endif
    stand_in_finish(surface);
}
