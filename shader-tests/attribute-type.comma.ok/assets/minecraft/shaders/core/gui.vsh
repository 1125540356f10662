#version 330
struct Paint { vec4 Color; };
in vec3 Position;
in ivec4 Color;
out vec4 vertexColor;
out vec4 unread;
void main() {
    Paint paint = Paint(vec4(1.0));
    vertexColor = paint.Color, unread = vec4(Color);
    gl_Position = vec4(Position, 1.0);
}
