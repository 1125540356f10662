// Turns the time of day into the sun's angle, and back. The angle is 0 overhead and a quarter turn in the west.

const float SW_DAY = 24000.0;
const float SW_NOON = 6000.0;

// The share of a turn that the sun of older releases, and OptiFine's layers, have made since noon.
float sw_cosineEase(float sinceNoon) {
    return (2.0 * sinceNoon + 0.5 - 0.5 * cos(SW_PI * sinceNoon)) / 3.0;
}

#if SW_HAS_TIMELINES

const vec2 SW_EASE_TICKS = {{ease_ticks}};
const vec2 SW_EASE_TURNS = {{ease_turns}};

// One coordinate of the curve, and its slope.
vec2 sw_bezier(vec2 controls, float t) {
    float cubic = 3.0 * controls.x - 3.0 * controls.y + 1.0;
    float square = -6.0 * controls.x + 3.0 * controls.y;
    float linear = 3.0 * controls.x;
    return vec2(((cubic * t + square) * t + linear) * t, (3.0 * cubic * t + 2.0 * square) * t + linear);
}

// Finds `value` on one coordinate of the curve by Newton's method, and returns the other.
float sw_ease(vec2 known, vec2 wanted, float value, float closeEnough) {
    float t = value;
    for (int pass = 0; pass < 3; pass++) {
        vec2 reached = sw_bezier(known, t);
        float error = reached.x - value;
        t -= abs(error) < closeEnough ? 0.0 : error / reached.y;
    }
    return sw_bezier(wanted, t).x;
}

// Up to 26.1 the game solves the curve fully, and from 26.2 it stops early (EasingType.CubicBezier).
float sw_sunAngleAt(float tick, bool stopsEarly) {
    float sinceNoon = fract((tick - SW_NOON) / SW_DAY);
    return 2.0 * SW_PI * sw_ease(SW_EASE_TICKS, SW_EASE_TURNS, sinceNoon, stopsEarly ? 1e-5 : 0.0);
}

// The nudge keeps rounding from putting a whole tick on the wrong side of a hard cut.
float sw_tickAt(float sunAngle) {
    float sinceNoon = sw_ease(SW_EASE_TURNS, SW_EASE_TICKS, fract(sunAngle / (2.0 * SW_PI)), 0.0);
    return mod(SW_NOON + 0.05 + SW_DAY * sinceNoon, SW_DAY);
}

#else

float sw_sunAngleAt(float tick, bool stopsEarly) {
    return 2.0 * SW_PI * sw_cosineEase(fract((floor(tick + 0.005) - SW_NOON) / SW_DAY));
}

float sw_tickAt(float sunAngle) {
    float turns = fract(sunAngle / (2.0 * SW_PI));
    float sinceNoon = turns;
    for (int pass = 0; pass < 3; pass++) {
        sinceNoon -= (sw_cosineEase(sinceNoon) - turns) * 3.0 / (2.0 + 0.5 * SW_PI * sin(SW_PI * sinceNoon));
    }
    return mod(SW_NOON + round(SW_DAY * sinceNoon), SW_DAY);
}

#endif

// How bright the game's own sky is: 1 by day and 0 at night.
float sw_daylightAt(float sunAngle) {
    return clamp(2.0 * cos(sunAngle) + 0.5, 0.0, 1.0);
}

// The angle from the y axis towards the x axis. A GPU's own atan may be off by more than the clues
// to the time of day can bear, so the angle is halved three times and then summed as a series.
float sw_angleOf(float x, float y) {
    vec2 point = vec2(x, abs(y));
    point.y += length(point);
    point.y += length(point);
    point.y += length(point);
    float t = point.x / point.y;
    float s = t * t;
    float angle = 8.0 * t * (1.0 - s * (1.0 / 3.0 - s * (1.0 / 5.0 - s * (1.0 / 7.0 - s / 9.0))));
    return y < 0.0 ? SW_PI - angle : angle;
}
