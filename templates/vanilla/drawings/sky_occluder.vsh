void stand_in_draw() {
    gl_Position = vec4(fullscreen_triangle_position(), 1.0, 1.0);
    viewDirection = inverse(mat3(ProjMat[0].xyw, ProjMat[1].xyw, ProjMat[2].xyw)) * gl_Position.xyw;
}
