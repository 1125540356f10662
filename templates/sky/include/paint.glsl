// Paints the chosen layers over one pixel.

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

vec4 sw_colorOf(SwLayer layer, vec3 direction, int frame, SwSheet sheet) {
#if SW_HAS_FUNCTIONS
    if (layer.function >= 0) {
        return clamp(sw_runFunction(layer.function, normalize(direction)), 0.0, 1.0);
    }
#endif
    SwSpot spot = sw_spotOf(layer, sheet, direction, frame);
    vec4 texel = sw_filter(layer, sheet, spot, sw_read(sheet, spot.first));
    // Where every layer is solid, this lets the compiler drop all the work on alpha.
    return vec4(texel.rgb, layer.isOpaque ? 1.0 : texel.a);
}

vec3 sw_paintFrame(vec3 below, SwLayer layer, vec4 look, int frame, SwSheet sheet) {
    vec4 texel = sw_colorOf(layer, look.xyz, frame, sheet);
    texel.rgb = sw_rainedOn(texel.rgb * sw_tintOf(layer, sw_moment.w), sw_moment.z * SKY_RAIN_GREY);
    return min(sw_blend(layer.blend, below, texel, look.w), 1.0);
}

// The loops in this file test at their ends, since a software driver runs a loop's whole body once
// more after a test at its start.
vec3 sw_paintLayer(vec3 below, SwLayer layer, vec4 look, float frame, SwSheet sheet) {
#if SW_HAS_ANIMATIONS
    // Rounding can reach the end of the last frame.
    int current = int(frame) < layer.frames ? int(frame) : 0;
#else
    int current = 0;
#endif
#if SW_HAS_CROSS_FADES
    // The finished colours are mixed, so that what is see-through in one frame leaves no dark edge.
    float share = layer.crossFades ? 1.0 - fract(frame) : 1.0;
    float rest = 1.0;
    vec3 color = vec3(0.0);
    do {
        color += share * sw_paintFrame(below, layer, look, current, sheet);
        current = current + 1 < layer.frames ? current + 1 : 0;
        rest -= share;
        share = rest;
    } while (rest > 0.0);
    return color;
#else
    return sw_paintFrame(below, layer, look, current, sheet);
#endif
}

vec3 sw_paintLayers(vec3 color, int first, SwSheet sheet) {
#if SKY_DEBUG_AXES
    return sw_axisColors(sw_look0.xyz);
#else
    uvec2 shown = sw_shown;
    if (shown == uvec2(0u)) {
        return color;
    }
    vec4 frames = vec4(0.0);
#if SW_HAS_ANIMATIONS && SW_LOOKS > 0
    frames = sw_frames;
#endif
#if SW_SKY_LAYERS <= 1 && SW_END_LAYERS <= 1
    color = sw_paintLayer(color, sw_layerAt(first), sw_look0, frames.x, sheet);
#elif SW_LOOKS > 0
    int done = 0;
    do {
        SwLayer layer = sw_layerAt(first + int(shown.x & 255u) - 1);
        color = sw_paintLayer(color, layer, {{pick_look}}, frames.x, sheet);
        frames = frames.yzww;
        done++;
        shown.x >>= 8u;
    } while (shown.x != 0u);
#else
    SwMoment now = SwMoment(sw_moment.x, sw_moment.y, sw_moment.z, sw_moment.w);
    do {
        uvec2 rest = shown.x != 0u ? uvec2(shown.x & (shown.x - 1u), shown.y) : uvec2(0u, shown.y & (shown.y - 1u));
        // The one bit that was just cleared, as a power of two, names the layer.
        int index = first + int(log2(dot(vec2(shown - rest), vec2(1.0, exp2(32.0)))) + 0.5);
        SwLayer layer = sw_layerAt(index);
#if SW_HAS_ANIMATIONS
        frames.x = sw_frameOf(index, sw_age, now);
#endif
        color = sw_paintLayer(color, layer, sw_lookOf(layer, now, sw_worldRay, sw_look0.xyz), frames.x, sheet);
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
    vec2 texel = 1.0 / vec2(SW_END_SHEET);
    return vec4(sw_paintLayers(fog, SW_SKY_LAYERS, SwSheet(0.5 * texel, texel, SW_END_SHEET.x)), 1.0);
}

#endif
