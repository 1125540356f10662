in vec3 Position;

out float vertexDistance;

void {{main}}() {
    vertexDistance = fog_distance({{fog_position}}, FogShape);
    gl_Position = ProjMat * ModelViewMat * vec4(Position, 1.0);
}
