void stand_in_draw() {
#ifdef USES_ModelOffset
    gl_Position = ProjMat * ModelViewMat * vec4(ModelOffset + Position, 1.0);
#else
    gl_Position = ProjMat * ModelViewMat * vec4(Position, 1.0);
#endif
#ifdef USES_texProj0
    texProj0 = projection_from_position(gl_Position);
#endif

#if defined(USES_fog_spherical_distance)
    sphericalVertexDistance = fog_spherical_distance(Position);
    cylindricalVertexDistance = fog_cylindrical_distance(Position);
#elif defined(USES_fog_distance) && BEFORE_1_20_5
    vertexDistance = fog_distance(ModelViewMat, Position, FogShape);
#elif defined(USES_fog_distance)
    vertexDistance = fog_distance(Position, FogShape);
#elif defined(USES_cylindrical_distance)
    vertexDistance = cylindrical_distance(ModelViewMat, Position);
#elif defined(USES_vertexDistance)
    vertexDistance = length(vec3(ModelViewMat * vec4(Position, 1.0)));
#endif

#if NAMED_panorama
    texCoord0 = Position;
#elif defined(USES_texCoord0)
    texCoord0 = UV0;
#endif
#if defined(USES_UV3)
    texCoordGlint = vec2(TextureMat * vec4(UV3, 0.0, 1.0));
#elif defined(USES_texCoordGlint)
    texCoordGlint = vec2(TextureMat * vec4(UV0, 0.0, 1.0));
#elif defined(USES_TextureMat)
    texCoord0 = vec2(TextureMat * vec4(UV0, 0.0, 1.0));
#endif

#if defined(USES_vertexPerFaceColorFront)
    vec2 strengths = minecraft_compute_light(Light0_Direction, Light1_Direction, Normal);
    vertexPerFaceColorFront = minecraft_mix_light_separate(strengths, Color);
    vertexPerFaceColorBack = minecraft_mix_light_separate(-strengths, Color);
#elif defined(USES_minecraft_mix_light)
    vertexColor = minecraft_mix_light(Light0_Direction, Light1_Direction, Normal, Color);
#elif defined(USES_Color)
    vertexColor = Color;
#endif

#ifdef USES_Sampler2
#ifdef USES_sample_lightmap
    vec4 light = sample_lightmap(Sampler2, UV2);
#else
    vec4 light = texelFetch(Sampler2, UV2 >> 4, 0);
#endif
#ifdef USES_lightMapColor
    lightMapColor = light;
#else
    vertexColor *= light;
#endif
#endif

#ifdef USES_overlayColor
    overlayColor = texelFetch(Sampler1, UV1, 0);
#endif
}
