// Works out the time of day. The game gives the camera's turn and the sun's as one, and they can be
// told apart because the camera never tilts sideways. That fails in two "blind" poses. Facing exactly
// east or west, looking higher is the same as the sun moving on. Looking straight down is the same as
// looking straight up half a day later. There the shader has to guess from clues.
//
// `axes` are the axes that turn with the sun, in view space. At noon they are east, up and south.
// `heights` are the lowest and highest cosine of the angle that other clues allow.

const vec2 SW_ANY_HEIGHT = vec2(-2.0, 2.0);

// Anything smaller is rounding noise in the axes. Axes that come from vertices have more of it.
const float SW_NOISE = SW_SUN_SPACE == SW_IN_VIEW ? 1e-6 : 5e-7;

// In degrees: one step of the mouse at the default sensitivity (Entity.turn), and how closely a
// pitch can be measured.
const float SW_MOUSE_STEP = 0.15;
const float SW_CLOSE = 0.00008;

const int SW_LIKELY_ANGLES = 14;

// The angles that the sun is likely to have, likeliest first. A sun that glides lags a tick behind
// the world's age, and 1000 and 13000 are what `/time set day` and `/time set night` give.
float sw_likelyAngle(int index) {
    float age = sw_worldAge();
    float ticks[7] = float[7](age - 1.0, age, SKY_FROZEN_TIME, SW_NOON, 18000.0, 1000.0, 13000.0);
    return sw_sunAngleAt(ticks[index >> 1], (index & 1) == 0);
}

// In degrees. Rounding builds up in the pitch as the mouse goes far up or down. Allowing for it lets
// more matches happen by chance, so the full amount goes only to the frozen time, noon and midnight.
float sw_drift(int index, float pitch) {
    return (index >= 4 && index < 10 ? 7e-6 : 2e-6) * max(pitch - 30.0, 0.0);
}

float sw_distanceToMultiple(float value, float unit) {
    return abs(value - unit * round(value / unit));
}

float sw_degreesBetween(float one, float other) {
    return degrees(sw_distanceToMultiple(one - other, 2.0 * SW_PI));
}

// In degrees. The game takes a cosine from a sine, which loses digits near midnight (JOML).
float sw_lostDigits(float angle) {
    float fromMidnight = abs(angle - SW_PI);
    return fromMidnight < 1e-5 ? 0.0 : 3e-5 / max(fromMidnight, 6e-4);
}

bool sw_isAllowed(float angle, vec2 heights) {
    return cos(angle) >= heights.x && cos(angle) <= heights.y;
}

// Frozen time is always on a whole tick, and before timelines all time is.
bool sw_isOnWholeTick(float angle, float tolerance) {
    float tick = round(sw_tickAt(angle));
    float early = sw_degreesBetween(angle, sw_sunAngleAt(tick, true));
    return min(early, sw_degreesBetween(angle, sw_sunAngleAt(tick, false))) < tolerance;
}

// Whether the camera would be free of roll if the sun had this angle.
bool sw_leavesNoRoll(mat3 axes, float angle) {
    return abs(sin(angle) * axes[0].x + cos(angle) * axes[1].x) < SW_NOISE;
}

float sw_angleLookingUpOrDown(mat3 axes, vec2 heights) {
    float up = sw_angleOf(-axes[0].z, -axes[1].z);
    float down = up + SW_PI;
    if (sw_isAllowed(up, heights) != sw_isAllowed(down, heights)) {
        return sw_isAllowed(up, heights) ? up : down;
    }
    for (int index = 0; index < SW_LIKELY_ANGLES; index++) {
        float likely = sw_likelyAngle(index);
        float tolerance = 0.002 + sw_lostDigits(likely);
        if (sw_degreesBetween(up, likely) < tolerance) {
            return up;
        }
        if (sw_degreesBetween(down, likely) < tolerance) {
            return down;
        }
    }
    return up;
}

// Each likely angle implies a pitch. The one that comes closest to a step of the mouse, or to a whole
// degree as after a teleport, wins. If none comes close, `otherwise` stands.
float sw_angleFacingEastOrWest(mat3 axes, vec2 heights, float level, float otherwise) {
    // Where a level gaze has a clue of its own, only the closest matches overrule it.
    bool isLevelLikely = sw_isOnWholeTick(level, SW_CLOSE);
    float best = otherwise;
    float leastMiss = 1.0;
    for (int index = 0; index < SW_LIKELY_ANGLES; index++) {
        float likely = sw_likelyAngle(index);
        float pitch = sw_degreesBetween(level, likely);
        float miss = min(sw_distanceToMultiple(pitch, SW_MOUSE_STEP), sw_distanceToMultiple(pitch, 1.0));
        float tolerance = SW_CLOSE + sw_lostDigits(likely) + (isLevelLikely ? 0.0 : sw_drift(index, pitch));
        bool fits = miss < tolerance && pitch < 90.01 && sw_leavesNoRoll(axes, likely);
        // Straight up and straight down fit equally well, so the likelier must keep its place.
        miss = pitch > 89.99 ? 0.0 : miss;
        if (fits && miss < leastMiss && sw_isAllowed(likely, heights)) {
            best = likely;
            leastMiss = miss;
        }
    }
    return best;
}

float sw_sunAngleFromCamera(mat3 axes, vec2 heights) {
    vec3 south = axes[2];
    float level = sw_angleOf(axes[0].y, axes[1].y);
    float angle;
    if (abs(south.y) < SW_NOISE) {
        // A level gaze fits, as in a bed or after most teleports.
        angle = level;
    } else if (abs(south.z) < SW_NOISE) {
        angle = sw_angleLookingUpOrDown(axes, heights);
    } else {
        // The world's up is square to south, and to the view's x.
        vec2 up = vec2(south.z, -south.y) * sign(south.z);
        angle = sw_angleOf(dot(up, axes[0].yz), dot(up, axes[1].yz));
    }
    // Within 0.03 degrees of due east or west, noise would shake the sky, so clues come first.
    if (length(south.yz) < 5e-4) {
        angle = sw_angleFacingEastOrWest(axes, heights, level, angle);
    }
    return angle;
}

// The world's up, in view space.
vec3 sw_upInView(mat3 axes, float sunAngle) {
    return sin(sunAngle) * axes[0] + cos(sunAngle) * axes[1];
}

// The axes of a matrix that the game has turned to the sun.
mat3 sw_axesOf(mat4 modelView) {
    return mat3(-normalize(modelView[2].xyz), normalize(modelView[1].xyz), normalize(modelView[0].xyz));
}
