// Two triangles. The rest of a vertex's number is how far the animation is, in thousandths.
void stand_in_draw() {
    int vertex = gl_VertexIndex & 7;
    vec2 corner = vec2(ivec2(0x32, 0x2c) >> vertex & 1);
    gl_Position = ProjectionMatrix * (SpriteMatrix * vec4(corner, 0.0, 1.0));
    vec2 margin = vec2(UPadding, VPadding);
    texCoord0 = mix(-margin, 1.0 + margin, corner);
    fAnimationProgress = 0.001 * float(gl_VertexIndex >> 3);
}
