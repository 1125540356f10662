// Paints the chosen layers over one pixel.

// The face that a direction meets (north, east, south, west, up, down), and the point on it, which
// runs right and down from -1 to 1.
int cubeFace(vec3 direction, out vec2 point) {
    vec3 reach = abs(direction);
    float farthest = max(reach.x, max(reach.y, reach.z));
    vec3 onCube = direction / farthest;
    if (reach.x == farthest) {
        point = vec2(onCube.z * onCube.x, -onCube.y);
        return direction.x > 0.0 ? 1 : 3;
    }
    if (reach.y == farthest) {
        point = vec2(onCube.x, -onCube.z * onCube.y);
        return direction.y > 0.0 ? 4 : 5;
    }
    point = vec2(-onCube.x * onCube.z, -onCube.y);
    return direction.z > 0.0 ? 2 : 0;
}

// The game never filters this texture, so the four nearest texels are mixed here.
vec4 sampleCube(Cube cube, bool filtered, vec3 direction, ivec2 sheet) {
    vec2 point;
    int slot = (cube.slots >> (3 * cubeFace(direction, point))) & 7;
    vec2 spot = (point * 0.5 + 0.5) * cube.faceSize + 0.5;
    if (!filtered) {
        spot = clamp(floor(spot + 0.5), 1.0, cube.faceSize);
    }
    vec2 texel = floor(spot);

    // The halves keep each division clear of a whole number, where rounding could tip it.
    vec2 tile = floor((texel + 0.5) / cube.tileStep);
    float index = cube.firstTile + (float(slot) * cube.tilesAcross + tile.y) * cube.tilesAcross + tile.x;
    float row = floor((index + 0.5) / cube.columns);
    vec2 corner = vec2(index - row * cube.columns, row) * (cube.tileStep + 1.0) + vec2(0.0, cube.top);
    ivec2 at = sheet + ivec2(corner + texel - tile * cube.tileStep);

    if (!filtered) {
        return texelFetch(Sampler0, at, 0);
    }
    vec2 along = spot - texel;
    vec4 upper = mix(texelFetch(Sampler0, at, 0), texelFetch(Sampler0, at + ivec2(1, 0), 0), along.x);
    vec4 lower = mix(texelFetch(Sampler0, at + ivec2(0, 1), 0), texelFetch(Sampler0, at + 1, 0), along.x);
    return mix(upper, lower, along.y);
}

vec3 blendLayer(int blend, vec3 below, vec4 texel, float weight) {
    vec3 faded = texel.rgb * weight;
    if (blend == ADD) return below + faded * texel.a;
    if (blend == ALPHA) return mix(below, texel.rgb, texel.a * weight);
    if (blend == SCREEN) return faded + below * (1.0 - faded);
    if (blend == MULTIPLY) return below * (faded + 1.0 - texel.a * weight);
    if (blend == DODGE) return below + faded;
    if (blend == BURN) return below * (1.0 - faded);
    if (blend == OVERLAY) return 2.0 * faded * below;
    if (blend == SUBTRACT) return faded * (1.0 - below);
    return texel.rgb;
}

// `worldRay` is the pixel's direction, and `stillRay` is where that falls on a layer that has no spin.
vec3 paintLayer(vec3 below, Layer layer, Moment now, vec3 worldRay, vec3 stillRay, ivec2 sheet) {
    vec3 direction = stillRay;
    if (layer.pace != STILL) {
        direction = amongPictures(turn(worldRay, layer.spin.xyz, -spinAngle(layer, now)));
    }
    if (layer.pose.w != 0.0) {
        direction = turn(direction, layer.pose.xyz, -layer.pose.w);
    }
    vec4 texel = sampleCube(layer.cube, layer.filtered, direction, sheet);
    texel.rgb = rainedOn(texel.rgb, now.rain * SKY_RAIN_GREY);
    return min(blendLayer(layer.blend, below, texel, layerWeight(layer, now)), 1.0);
}

vec3 paintLayers(vec3 color, uvec2 shown, Moment now, vec3 worldRay, vec3 stillRay, ivec2 sheet) {
#if SKY_DEBUG_AXES
    return normalize(stillRay) * 0.5 + 0.5;
#elif LAYER_COUNT == 1
    return shown.x == 0u ? color : paintLayer(color, layerAt(0), now, worldRay, stillRay, sheet);
#else
    while (shown != uvec2(0u)) {
        uvec2 rest = shown.x != 0u ? uvec2(shown.x & (shown.x - 1u), shown.y) : uvec2(0u, shown.y & (shown.y - 1u));
        // The one bit that was just cleared, as a power of two, names the layer.
        int index = int(log2(dot(vec2(shown - rest), vec2(1.0, exp2(32.0)))) + 0.5);
        color = paintLayer(color, layerAt(index), now, worldRay, stillRay, sheet);
        shown = rest;
    }
    return color;
#endif
}
