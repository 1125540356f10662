layout(std140) uniform SkyOccluderInfo {
    float OcclusionStartAngle;
    float OcclusionEndAngle;
};

layout(location = 0) in vec3 viewDirection;

layout(location = 0) out vec4 fragColor;

void {{main}}() {
    float elevation = degrees(asin(clamp(normalize(viewDirection * mat3(ModelViewMat)).y, -1.0, 1.0)));
    float along = (elevation - OcclusionStartAngle) / (OcclusionEndAngle - OcclusionStartAngle);
    fragColor = vec4(ColorModulator.rgb, smoothstep(0.0, 1.0, along));
}
