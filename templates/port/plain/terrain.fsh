#version 150

// For the draws that the pack leaves alone.

#moj_import <minecraft:fog.glsl>

uniform sampler2D Sampler0;
uniform vec4 ColorModulator;
uniform vec4 FogColor;
uniform float FogStart;
uniform float FogEnd;

in float vertexDistance;
in vec4 vertexColor;
in vec2 texCoord0;

out vec4 fragColor;

void main() {
    vec4 surface = ColorModulator * vertexColor * texture(Sampler0, texCoord0);
#ifdef ALPHA_CUTOUT
    if (surface.a < ALPHA_CUTOUT) discard;
#endif
    fragColor = linear_fog(surface, vertexDistance, FogStart, FogEnd, FogColor);
}
