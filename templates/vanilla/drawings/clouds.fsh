void stand_in_draw() {
    vec4 surface = vertexColor;
#ifdef USES_FogCloudsEnd
    surface.a -= surface.a * linear_fog_value(vertexDistance, 0.0, FogCloudsEnd);
#endif
    stand_in_finish(surface);
}
