void draw() {
    texCoord = 2.0 * vec2(gl_VertexIndex == 1, gl_VertexIndex == 2);
    gl_Position = vec4(2.0 * texCoord - 1.0, 0.0, 1.0);
}
