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

    // Reading at a texel's middle is as exact as texelFetch, and faster on software drivers.
    vec2 next = 1.0 / vec2(textureSize(Sampler0, 0));
    vec2 at = (vec2(sheet) + corner + texel - tile * cube.tileStep + 0.5) * next;
    vec4 first = textureLod(Sampler0, at, 0.0);
    if (!isFiltered) {
        return first;
    }
    vec2 along = spot - texel;
    vec4 upper = mix(first, textureLod(Sampler0, at + vec2(next.x, 0.0), 0.0), along.x);
    vec4 lower = mix(textureLod(Sampler0, at + vec2(0.0, next.y), 0.0), textureLod(Sampler0, at + next, 0.0), along.x);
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

vec3 sw_paintLayer(vec3 below, SwLayer layer, vec4 look, ivec2 sheet) {
    vec4 texel = sw_sampleCube(layer.cube, layer.isFiltered, look.xyz, sheet);
#if SW_HAS_FUNCTIONS
    if (layer.function >= 0) {
        texel = clamp(sw_runFunction(layer.function, normalize(look.xyz)), 0.0, 1.0);
    }
#endif
    texel.rgb *= layer.tint;
#if SW_DARKENS
    texel.rgb *= mix(layer.moonlit, vec3(1.0), sw_moment.w);
#endif
    texel.rgb = sw_rainedOn(texel.rgb, sw_moment.z * SKY_RAIN_GREY);
    return min(sw_blend(layer.blend, below, texel, look.w), 1.0);
}

// `sheet` is the place of the sheet's first texel in its texture. The loops test at their ends,
// since a software driver runs a loop's whole body once more after a test at its start.
vec3 sw_paintLayers(vec3 color, int first, ivec2 sheet) {
#if SKY_DEBUG_AXES
    return normalize(sw_stillRay) * 0.5 + 0.5;
#else
    uvec2 shown = sw_shown;
    if (shown == uvec2(0u)) {
        return color;
    }
#if SW_SKY_LAYERS <= 1 && SW_END_LAYERS <= 1
    color = sw_paintLayer(color, sw_layerAt(first), sw_look0, sheet);
#elif SW_LOOKS > 0
    mat4 looks = {{read_looks}};
    do {
        color = sw_paintLayer(color, sw_layerAt(first + int(shown.x & 255u) - 1), looks[0], sheet);
        looks = mat4(looks[1], looks[2], looks[3], looks[3]);
        shown.x >>= 8u;
    } while (shown.x != 0u);
#else
    SwMoment now = SwMoment(sw_moment.x, sw_moment.y, sw_moment.z, sw_moment.w);
    do {
        uvec2 rest = shown.x != 0u ? uvec2(shown.x & (shown.x - 1u), shown.y) : uvec2(0u, shown.y & (shown.y - 1u));
        // The one bit that was just cleared, as a power of two, names the layer.
        SwLayer layer = sw_layerAt(first + int(log2(dot(vec2(shown - rest), vec2(1.0, exp2(32.0)))) + 0.5));
        color = sw_paintLayer(color, layer, sw_lookOf(layer, now, sw_worldRay, sw_stillRay), sheet);
        shown = rest;
    } while (shown != uvec2(0u));
#endif
    return color;
#endif
}

#if SW_DRAWS_END

// The sheet has taken the place of the End's own texture, so its fog lies beneath the layers.
vec4 sw_paintEndSky() {
    vec3 fog = vec3(24.0, 19.0, 24.0) / 255.0;
    return vec4(sw_paintLayers(fog, SW_SKY_LAYERS, ivec2(0)), 1.0);
}

#endif
