void stand_in_draw() {
    vec4 surface = vertexColor * ColorModulator;
#if NAMED_intensity || defined(IS_GRAYSCALE)
    surface *= texture(Sampler0, texCoord0).r;
#elif defined(USES_Sampler0)
    surface *= texture(Sampler0, texCoord0);
#endif
    if (surface.a < 0.1) discard;
    stand_in_finish(surface);
}
