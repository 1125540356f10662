layout(location = 0) in vec3 Position;

void {{main}}() {
    gl_Position = ProjMat * ModelViewMat * vec4(Position, 1.0);
}
