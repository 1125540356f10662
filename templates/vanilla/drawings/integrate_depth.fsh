void stand_in_draw() {
    gl_FragDepth = texelFetch(InSampler, ivec2(gl_FragCoord.xy), 0).x;
    if (gl_FragDepth <= 0.0) discard;
}
