#version 330
uniform mat4 ModelViewMat;
uniform vec4 ColorModulator;
in vec3 Position;
out vec4 vertexColor;
void main() {
    gl_Position = ModelViewMat * vec4(Position, 1.0);
    vertexColor = ColorModulator;
}
