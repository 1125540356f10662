#version 330
in vec3 Position;
out vec4 vertexColor;
void main() {
    vertexColor = vec4(gl_VertexID % 4);
    gl_Position = vec4(Position, 1.0);
}
