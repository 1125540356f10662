// Between the tick of the day and the sun's angle, which the game eases along a Bezier curve.

const float DAY = 24000.0;
const float NOON = 6000.0;
const vec2 EASE_TICKS = {{ease_ticks}};
const vec2 EASE_TURNS = {{ease_turns}};

float bezier(vec2 controls, float t) {
    float rest = 1.0 - t;
    return 3.0 * rest * t * (rest * controls.x + t * controls.y) + t * t * t;
}

float bezierSlope(vec2 controls, float t) {
    float rest = 1.0 - t;
    return 3.0 * (rest * rest * controls.x + t * t * (1.0 - controls.y))
        + 6.0 * rest * t * (controls.y - controls.x);
}

// Finds `value` on one coordinate of the curve by Newton's method, and returns the other.
float ease(vec2 known, vec2 wanted, float value) {
    float t = value;
    for (int pass = 0; pass < 4; pass++) {
        t -= (bezier(known, t) - value) / bezierSlope(known, t);
    }
    return bezier(wanted, t);
}

// 0 is overhead, and a quarter turn is west.
float sunAngleAt(float tick) {
    return 2.0 * PI * ease(EASE_TICKS, EASE_TURNS, fract((tick - NOON) / DAY));
}

// The nudge keeps rounding from putting a whole tick on the wrong side of a hard cut.
float tickAt(float sunAngle) {
    return mod(NOON + 0.05 + DAY * ease(EASE_TURNS, EASE_TICKS, fract(sunAngle / (2.0 * PI))), DAY);
}
