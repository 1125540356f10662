#version 150

// For the draws that the pack leaves alone.

#moj_import <minecraft:fog.glsl>
#moj_import <minecraft:light.glsl>

uniform mat4 ProjMat;
uniform mat4 ModelViewMat;
uniform vec3 ModelOffset;
uniform int FogShape;
uniform sampler2D Sampler2;

in vec3 Position;
in vec4 Color;
in vec2 UV0;
in ivec2 UV2;

out float vertexDistance;
out vec4 vertexColor;
out vec2 texCoord0;

void main() {
    vec3 fromEye = ModelOffset + Position;
    gl_Position = ProjMat * (ModelViewMat * vec4(fromEye, 1.0));
    vertexDistance = fog_distance(fromEye, FogShape);
    vertexColor = minecraft_sample_lightmap(Sampler2, UV2) * Color;
    texCoord0 = UV0;
}
