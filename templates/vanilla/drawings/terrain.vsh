void stand_in_draw() {
#ifdef USES_TerrainVertexBuffer
    unpackTerrainVertex(BufferStartOffsets);
#endif

#ifdef USES_ModelOffset
    vec3 fromEye = ModelOffset + Position;
#else
    vec3 fromEye = vec3(ChunkPosition - CameraBlockPos) + CameraOffset + Position;
#endif
    gl_Position = ProjMat * (ModelViewMat * vec4(fromEye, 1.0));
    sphericalVertexDistance = fog_spherical_distance(fromEye);
    cylindricalVertexDistance = fog_cylindrical_distance(fromEye);
    texCoord0 = UV0;

    vertexColor = Color;
#if defined(USES_sample_lightmap)
    vertexColor *= sample_lightmap(Sampler2, UV2);
#elif defined(USES_minecraft_sample_lightmap)
    vertexColor *= minecraft_sample_lightmap(Sampler2, UV2);
#endif
#ifdef USES_chunkVisibility
    // A new chunk fades in, unless it is near.
    chunkVisibility = 1.0 - (1.0 - ChunkVisibility) * clamp(length(fromEye) / 16.0 - 1.0, 0.0, 1.0);
#endif
}
