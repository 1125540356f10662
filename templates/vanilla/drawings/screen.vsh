void stand_in_draw() {
#ifdef USES_Position
    texCoord = Position.xy;
#elif defined(USES_fullscreen_triangle_position)
    texCoord = 0.5 * fullscreen_triangle_position() + 0.5;
#else
    texCoord = 2.0 * vec2(gl_VertexIndex == 1, gl_VertexIndex == 2);
#endif
    gl_Position = vec4(2.0 * texCoord - 1.0, 0.0, 1.0);

#if defined(USES_sampleStep)
    sampleStep = BlurDir / InSize;
#elif defined(USES_oneTexel)
    oneTexel = 1.0 / InSize;
#elif defined(USES_scaledCoord)
    vec2 turn = vec2(cos(radians(InRotation)), sin(radians(InRotation)));
    scaledCoord = InOffset + InScale * (mat2(turn, -turn.y, turn.x) * texCoord);
#elif NAMED_invert
    texCoord = vec2(texCoord.x, 1.0 - texCoord.y) * OutSize / InSize;
#endif
}
