void stand_in_draw() {
    float rise = normalize(viewDirection * mat3(ModelViewMat)).y;
    float along = (degrees(asin(clamp(rise, -1.0, 1.0))) - OcclusionStartAngle) / (OcclusionEndAngle - OcclusionStartAngle);
    fragColor = vec4(ColorModulator.rgb, smoothstep(0.0, 1.0, along));
}
