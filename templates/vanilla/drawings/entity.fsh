void stand_in_draw() {
    vec4 surface = texture(Sampler0, texCoord0);
#ifdef OIT_ADDITIVE
    surface.a = min(surface.a, 0.99);
#endif
#ifdef ALPHA_CUTOUT
    if (surface.a < ALPHA_CUTOUT) discard;
#elif NAMED_decal
    if (surface.a < 0.1) discard;
#endif

#ifdef USES_vertexPerFaceColorFront
    vec4 tint = gl_FrontFacing ? vertexPerFaceColorFront : vertexPerFaceColorBack;
#else
    vec4 tint = vertexColor;
#endif
#ifdef USES_DissolveMaskSampler
    if (texture(DissolveMaskSampler, texCoord0).a > tint.a) discard;
    tint.a = 1.0;
#endif
    surface *= tint * ColorModulator;

#ifdef USES_overlayColor
    surface.rgb += (1.0 - overlayColor.a) * (overlayColor.rgb - surface.rgb);
#endif
#ifdef USES_lightMapColor
    surface.rgb *= lightMapColor.rgb;
#endif
#ifdef USES_GlintAlpha
    surface.a = max(surface.a, GlintAlpha);
#endif
#ifdef USES_GlintSampler
    vec3 shine = texture(GlintSampler, texCoordGlint).rgb * GlintAlpha;
    surface.rgb += shine * shine;
#endif
    stand_in_finish(surface);
}
