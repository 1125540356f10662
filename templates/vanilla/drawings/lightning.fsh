void stand_in_draw() {
    float cover = total_fog_value(sphericalVertexDistance, cylindricalVertexDistance,
        FogEnvironmentalStart, FogEnvironmentalEnd, FogRenderDistanceStart, FogRenderDistanceEnd);
    stand_in_finish((1.0 - cover) * ColorModulator * vertexColor);
}
