#version 150

#moj_import <fog.glsl>

uniform sampler2D Sampler0;
uniform vec4 ColorModulator;
uniform float FogStart;
uniform float FogEnd;
uniform vec4 FogColor;

in float vertexDistance;
in vec4 vertexColor;
in vec2 texCoord0;

out vec4 fragColor;

void main() {
    vec4 ink = texture(Sampler0, texCoord0) * vertexColor * ColorModulator;
    ink.g *= 0.5; // Less green.
    fragColor = linear_fog(ink, vertexDistance, FogStart, FogEnd, FogColor);
}
