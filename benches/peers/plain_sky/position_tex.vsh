#version 330
#moj_import <minecraft:dynamictransforms.glsl>
#moj_import <minecraft:projection.glsl>
in vec3 Position;
in vec2 UV0;
out vec3 ray;
void main() {
    bool isSun = length(ModelViewMat[0].xyz) > 25.0;
    gl_Position = isSun ? vec4(Position.xz, 0.5, 1.0) : vec4(2.0);
    mat3 turn = mat3(normalize(ModelViewMat[0].xyz), normalize(ModelViewMat[1].xyz), normalize(ModelViewMat[2].xyz));
    ray = vec3(Position.x / ProjMat[0][0], Position.z / ProjMat[1][1], -1.0) * turn;
}
