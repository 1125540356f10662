// A layer of the sky, and when it shows.

// Where a cube's six faces lie on the sheet. Each has a rim of one texel from its neighbours, and is
// cut into square tiles that overlap by one texel, so that filtering never leaves a tile.
struct Cube {
    float faceSize;
    int slots;          // An octal digit for each face, as equal faces are stored once.
    float tilesAcross;  // Per face.
    float tileStep;
    float firstTile;
    float columns;      // Tiles in a row of the sheet.
    float top;          // Where those rows start.
};

const int ADD = 0, ALPHA = 1, REPLACE = 2, SCREEN = 3, MULTIPLY = 4;
const int DODGE = 5, BURN = 6, OVERLAY = 7, SUBTRACT = 8;

// What drives a layer's spin: nothing, the sun, OptiFine's curve from noon, or the even clock.
const int STILL = 0, SUN = 1, EASED = 2, STEADY = 3;

struct Layer {
    Cube cube;
    bool filtered;
    int blend;
    bool opaque;
    vec4 fade;     // The tick it starts on; then ticks to full strength, to fading, and to its end.
    vec2 weather;  // Its strength in clear weather and in rain.
    int pace;
    vec4 spin;     // An axis, and turns a day.
    vec4 pose;     // An axis, and an angle that it starts from.
};

const vec4 ALWAYS = vec4(-1.0);

struct Moment {
    float tick;
    float sunAngle;
    float rain;
};

float fadeWeight(vec4 fade, float tick) {
    if (fade.x < 0.0) {
        return 1.0;
    }
    float age = mod(tick - fade.x, DAY);
    if (age >= fade.w) {
        return 0.0;
    }
    if (age < fade.y) {
        return age / max(fade.y, 1.0);
    }
    return age <= fade.z ? 1.0 : (fade.w - age) / max(fade.w - fade.z, 1.0);
}

float layerWeight(Layer layer, Moment now) {
    return fadeWeight(layer.fade, now.tick) * (layer.weather.x + (layer.weather.y - layer.weather.x) * now.rain);
}

float spinAngle(Layer layer, Moment now) {
    if (layer.pace == SUN) {
        return now.sunAngle;
    }
    float sinceNoon = fract((now.tick - NOON) / DAY);
    float eased = (2.0 * sinceNoon + 0.5 - 0.5 * cos(PI * sinceNoon)) / 3.0;
    return 2.0 * PI * fract(layer.spin.w * (layer.pace == EASED ? eased : now.tick / DAY));
}

// Rain turns the game's own sky most of the way to a dark grey.
vec3 rainedOn(vec3 color, float rain) {
    return mix(color, vec3(0.6 * dot(color, vec3(0.30, 0.59, 0.11))), 0.75 * rain);
}
