vec3 Position;
vec4 Color;
vec2 UV0;
ivec2 UV2;

uvec4 terrainBytes(uint word) {
    return (uvec4(word) >> uvec4(0u, 8u, 16u, 24u)) & 255u;
}

// From 26.4 terrain has no attributes. A face has two texels of its own in `TerrainVertexBuffer`, and
// points at the baked corners that it shares with others.
void unpackTerrainVertex(ivec2 offsets) {
    int corner = gl_VertexIndex & 3;
    int faceAt = offsets.x + PER_FACE_INCREMENT * (gl_VertexIndex >> 2);
    uvec4 face = texelFetch(TerrainVertexBuffer, faceAt);
    uvec4 faceRest = texelFetch(TerrainVertexBuffer, faceAt + 1);
    int bakedAt = offsets.y + PER_BAKED_FACE_INCREMENT * int(faceRest.y) + PER_BAKED_FACE_VERTEX_INCREMENT * corner;
    vec4 baked = uintBitsToFloat(texelFetch(TerrainVertexBuffer, bakedAt));
    uvec4 bakedRest = texelFetch(TerrainVertexBuffer, bakedAt + 1);

    Position = baked.xyz + (vec3(terrainBytes(face.x)) - 7.0) / 15.0;
    Color = vec4(terrainBytes(face.y).yzwx * terrainBytes(bakedRest.y)) / (255.0 * 255.0);
    Color.rgb *= float(terrainBytes(face.z)[corner]) / 255.0;
    UV0 = vec2(baked.w, uintBitsToFloat(bakedRest.x));
    uvec4 twoLights = terrainBytes(corner < 2 ? face.w : faceRest.x);
    UV2 = ivec2((corner & 1) == 0 ? twoLights.xy : twoLights.zw);
}
