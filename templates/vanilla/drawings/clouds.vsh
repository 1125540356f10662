// A face is three signed bytes: half its cell's x, half its z, and flags with the two low bits.
void stand_in_draw() {
    int first = 3 * (gl_VertexIndex >> 2);
    int flags = texelFetch(CloudFaces, first + 2).r;
    ivec2 cell = 2 * ivec2(texelFetch(CloudFaces, first).r, texelFetch(CloudFaces, first + 1).r) + (ivec2(flags >> 7, flags >> 6) & 1);
    int side = flags & 7;
    int corner = (gl_VertexIndex & 3) ^ ((flags & 16) != 0 ? 3 : 0);

    // Down, up, north, south, west and east: a digit a corner, with x, y and z as 1, 2 and 4.
    int digits = int[6](0x0451, 0x3762, 0x1320, 0x4675, 0x0264, 0x5731)[side] >> (4 * corner);
    ivec3 inCell = ivec3(digits, digits >> 1, digits >> 2) & 1;
    vec3 fromEye = CloudOffset + CellSize * vec3(inCell + ivec3(cell.x, 0, cell.y));
    gl_Position = ProjMat * ModelViewMat * vec4(fromEye, 1.0);
    vertexDistance = fog_spherical_distance(fromEye);

    float shade = side == 1 || (flags & 32) != 0 ? 1.0 : 0.7 + 0.1 * float(side >> 1);
    vertexColor = CloudColor * vec4(vec3(shade), 1.0);
#if BEFORE_1_21_11
    vertexColor.a *= 0.8;
#endif
}
