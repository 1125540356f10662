void draw() {
    vec3 fromEye = vec3(ChunkPosition - CameraBlockPos) + CameraOffset + Position;
    sphericalVertexDistance = fog_spherical_distance(fromEye);
    cylindricalVertexDistance = fog_cylindrical_distance(fromEye);
#ifdef HAS_sample_lightmap
    vertexColor = Color * sample_lightmap(Sampler2, UV2);
#else
    vertexColor = Color * textureLod(Sampler2, (vec2(UV2) + 8.0) / 256.0, 0.0);
#endif
#ifdef HAS_chunkVisibility
    chunkVisibility = ChunkVisibility;
#endif
    texCoord0 = UV0;
    gl_Position = ProjMat * (ModelViewMat * vec4(fromEye, 1.0));
}
