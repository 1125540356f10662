in float vertexDistance;

out vec4 fragColor;

void {{main}}() {
    fragColor = linear_fog(ColorModulator, vertexDistance, FogStart, FogEnd, FogColor);
}
