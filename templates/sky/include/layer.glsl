// A layer of the sky.

// Where a cube's six faces lie on the sheet. Each has a rim of one texel from its neighbours, and is
// cut into square tiles that overlap by one texel, so that filtering never leaves a tile.
struct SwCube {
    float faceSize;
    int slots;          // An octal digit for each face, as equal faces are stored once.
    float tilesAcross;  // Per face.
    float tileStep;
    float firstTile;
    float columns;      // Tiles in a row of the sheet.
    float top;          // Where those rows start.
};

const int SW_ADD = 0, SW_ALPHA = 1, SW_REPLACE = 2, SW_SCREEN = 3, SW_MULTIPLY = 4;
const int SW_DODGE = 5, SW_BURN = 6, SW_OVERLAY = 7, SW_SUBTRACT = 8;

// What drives a layer's spin: nothing, the sun, OptiFine's curve from noon, or the even clock.
const int SW_STILL = 0, SW_WITH_SUN = 1, SW_EASED = 2, SW_STEADY = 3;

struct SwLayer {
    SwCube cube;
    vec2 shares;     // One over the cube's tileStep and columns, which spares each pixel two divisions.
    int function;    // What gives its colours in place of the cube, or -1.
    vec3 tint;
    bool isFiltered;
    bool isOpaque;
    int blend;
    vec4 fade;       // The tick it starts on; then ticks to full strength, to fading, and to its end.
    vec2 weather;    // Its strength in clear weather and in rain.
    vec3 moonlit;    // What its colours are multiplied by at night.
    int pace;
    vec4 spin;       // An axis, and turns a day.
    float restart;   // The share of a day after which the spin starts again from the day before.
    vec4 pose;       // An axis, and an angle that it starts from.
#if SW_HAS_ANIMATIONS
    int frames;
    int table;       // The texel of the sheet, counted row by row, where its table of tiles starts.
    bool crossFades;
#endif
};

// A smooth, solid layer that always shows and never moves.
SwLayer sw_plainLayer(SwCube cube) {
    SwLayer layer;
    layer.cube = cube;
    layer.shares = 1.0 / vec2(cube.tileStep, cube.columns);
    layer.function = -1;
    layer.tint = vec3(1.0);
    layer.isFiltered = true;
    layer.isOpaque = true;
    layer.blend = SW_ALPHA;
    layer.fade = vec4(-1.0);
    layer.weather = vec2(1.0);
    layer.moonlit = vec3(1.0);
    layer.pace = SW_STILL;
    layer.spin = vec4(SW_SOUTH, 1.0);
    layer.restart = 1.0;
    layer.pose = vec4(0.0);
#if SW_HAS_ANIMATIONS
    layer.frames = 1;
    layer.table = 0;
    layer.crossFades = false;
#endif
    return layer;
}

// What a layer's colours are multiplied by. `daylight` is 1 by day and 0 at night.
vec3 sw_tintOf(SwLayer layer, float daylight) {
#if SW_DARKENS
    return layer.tint * mix(layer.moonlit, vec3(1.0), daylight);
#else
    return layer.tint;
#endif
}

// Rain turns the game's own sky most of the way to a dark grey.
vec3 sw_rainedOn(vec3 color, float rain) {
    return mix(color, vec3(0.6 * dot(color, vec3(0.30, 0.59, 0.11))), 0.75 * rain);
}
