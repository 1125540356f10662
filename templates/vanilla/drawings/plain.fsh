void stand_in_draw() {
    vec4 surface = vec4(1.0);
#ifdef USES_Sampler0
    surface *= texture(Sampler0, texCoord0);
#endif
#ifdef USES_vertexColor
    surface *= vertexColor;
#endif
#if BEFORE_1_21_2 && NAMED_tex_color
    if (surface.a < 0.1) discard;
#elif !NAMED_beacon && !NAMED_moving_block
    if (surface.a == 0.0) discard;
#endif
    stand_in_finish(surface * ColorModulator);
}
