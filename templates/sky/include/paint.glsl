// Paints the chosen layers over one pixel.

// The face that a direction meets (north, east, south, west, up, down), and the point on it, which
// runs right and down from -1 to 1.
int sw_cubeFace(vec3 direction, out vec2 point) {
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

// The game does not filter this texture, so the four nearest texels are mixed here.
vec4 sw_sampleCube(SwCube cube, bool isFiltered, vec3 direction, ivec2 sheet) {
    vec2 point;
    int slot = (cube.slots >> (3 * sw_cubeFace(direction, point))) & 7;
    vec2 spot = (point * 0.5 + 0.5) * cube.faceSize + 0.5;
    if (!isFiltered) {
        spot = clamp(floor(spot + 0.5), 1.0, cube.faceSize);
    }
    vec2 texel = floor(spot);

    // The halves keep each division clear of a whole number, where rounding could tip it.
    vec2 tile = cube.tilesAcross > 1.0 ? floor((texel + 0.5) / cube.tileStep) : vec2(0.0);
    float index = cube.firstTile + (float(slot) * cube.tilesAcross + tile.y) * cube.tilesAcross + tile.x;
    float row = floor((index + 0.5) / cube.columns);
    vec2 corner = vec2(index - row * cube.columns, row) * (cube.tileStep + 1.0) + vec2(0.0, cube.top);
    ivec2 at = sheet + ivec2(corner + texel - tile * cube.tileStep);

    if (!isFiltered) {
        return texelFetch(Sampler0, at, 0);
    }
    vec2 along = spot - texel;
    vec4 upper = mix(texelFetch(Sampler0, at, 0), texelFetch(Sampler0, at + ivec2(1, 0), 0), along.x);
    vec4 lower = mix(texelFetch(Sampler0, at + ivec2(0, 1), 0), texelFetch(Sampler0, at + 1, 0), along.x);
    return mix(upper, lower, along.y);
}

vec3 sw_blend(int blend, vec3 below, vec4 texel, float weight) {
    vec3 faded = texel.rgb * weight;
    if (blend == SW_ADD) return below + faded * texel.a;
    if (blend == SW_ALPHA) return mix(below, texel.rgb, texel.a * weight);
    if (blend == SW_SCREEN) return faded + below * (1.0 - faded);
    if (blend == SW_MULTIPLY) return below * (faded + 1.0 - texel.a * weight);
    if (blend == SW_DODGE) return below + faded;
    if (blend == SW_BURN) return below * (1.0 - faded);
    if (blend == SW_OVERLAY) return 2.0 * faded * below;
    if (blend == SW_SUBTRACT) return faded * (1.0 - below);
    return texel.rgb;
}

vec3 sw_paintLayer(vec3 below, SwLayer layer, ivec2 sheet) {
    SwMoment now = SwMoment(sw_moment.x, sw_moment.y, sw_moment.z, sw_moment.w);
    vec3 direction = sw_stillRay;
    if (layer.pace != SW_STILL) {
        direction = sw_amongPictures(sw_turn(sw_worldRay, layer.spin.xyz, -sw_spinAngle(layer, now)));
    }
    if (layer.pose.w != 0.0) {
        direction = sw_turn(direction, layer.pose.xyz, -layer.pose.w);
    }
    vec4 texel = sw_sampleCube(layer.cube, layer.isFiltered, direction, sheet);
#if SW_DARKENS
    texel.rgb *= mix(layer.moonlit, vec3(1.0), now.daylight);
#endif
    texel.rgb = sw_rainedOn(texel.rgb, now.rain * SKY_RAIN_GREY);
    return min(sw_blend(layer.blend, below, texel, sw_layerWeight(layer, now)), 1.0);
}

// `sheet` is the place of the sheet's first texel in its texture.
vec3 sw_paintLayers(vec3 color, int first, int count, ivec2 sheet) {
#if SKY_DEBUG_AXES
    return normalize(sw_stillRay) * 0.5 + 0.5;
#else
    uvec2 shown = sw_shown;
    if (count == 1) {
        return shown.x == 0u ? color : sw_paintLayer(color, sw_layerAt(first), sheet);
    }
#if SW_SKY_LAYERS > 1 || SW_END_LAYERS > 1
    while (shown != uvec2(0u)) {
        uvec2 rest = shown.x != 0u ? uvec2(shown.x & (shown.x - 1u), shown.y) : uvec2(0u, shown.y & (shown.y - 1u));
        // The one bit that was just cleared, as a power of two, names the layer.
        int index = int(log2(dot(vec2(shown - rest), vec2(1.0, exp2(32.0)))) + 0.5);
        color = sw_paintLayer(color, sw_layerAt(first + index), sheet);
        shown = rest;
    }
#endif
    return color;
#endif
}

#if SW_DRAWS_END

// The sheet has taken the place of the End's own texture, so its fog lies beneath the layers.
vec4 sw_paintEndSky() {
    vec3 fog = vec3(24.0, 19.0, 24.0) / 255.0;
    return vec4(sw_paintLayers(fog, SW_SKY_LAYERS, SW_END_LAYERS, ivec2(0)), 1.0);
}

#endif
