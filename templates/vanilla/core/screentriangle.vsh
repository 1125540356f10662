void draw() {
    gl_Position = vec4(fullscreen_triangle_position(), 0.0, 1.0);
    texCoord = 0.5 * gl_Position.xy + 0.5;
}
