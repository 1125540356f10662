#version 150

// For the draws that the pack leaves alone.

#moj_import <minecraft:fog.glsl>
#moj_import <minecraft:light.glsl>

uniform mat4 ProjMat;
uniform mat4 ModelViewMat;
uniform mat4 TextureMat;
uniform vec3 Light0_Direction;
uniform vec3 Light1_Direction;
uniform int FogShape;
uniform sampler2D Sampler1;
uniform sampler2D Sampler2;

in vec3 Position;
in vec4 Color;
in vec2 UV0;
in ivec2 UV1;
in ivec2 UV2;
in vec3 Normal;

out float vertexDistance;
out vec4 vertexColor;
out vec4 lightMapColor;
out vec4 overlayColor;
out vec2 texCoord0;

void main() {
    gl_Position = ProjMat * (ModelViewMat * vec4(Position, 1.0));
    vertexDistance = fog_distance(Position, FogShape);
    vertexColor = Color;
#ifndef NO_CARDINAL_LIGHTING
    vertexColor = minecraft_mix_light(Light0_Direction, Light1_Direction, Normal, vertexColor);
#endif
    lightMapColor = texelFetch(Sampler2, UV2 >> 4, 0);
    overlayColor = texelFetch(Sampler1, UV1, 0);
    texCoord0 = UV0;
#ifdef APPLY_TEXTURE_MATRIX
    texCoord0 = vec2(TextureMat * vec4(texCoord0, 0.0, 1.0));
#endif
}
