layout(location = 0) in float sphericalVertexDistance;
layout(location = 1) in float cylindricalVertexDistance;

layout(location = 0) out vec4 fragColor;

void {{main}}() {
    fragColor = apply_fog(ColorModulator, sphericalVertexDistance, cylindricalVertexDistance,
        {{fog_ranges}}, FogColor);
}
