// Splits the sun's matrix into the camera's rotation and the sun's angle.

// Anything smaller is rounding noise in a 32-bit rotation matrix.
const float NOISE = 5e-7;

// The axes that turn with the sun, in view space. At noon they are east, up and south.
mat3 sunAxes(mat4 modelView) {
    return mat3(-normalize(modelView[2].xyz), normalize(modelView[1].xyz), normalize(modelView[0].xyz));
}

// The world's up, in view space. It is square to south, and to the view's x since the camera never
// rolls. Two exact poses leave that undecided, and there the likeliest answer stands in.
vec3 worldUp(vec3 south) {
    vec3 up = vec3(0.0, south.z, -south.y);
    if (length(up) < NOISE) {
        // Facing due east or west: a level gaze, as in a bed or after most teleports.
        return UP;
    }
    if (abs(up.y) < NOISE && abs(up.z) > abs(up.y)) {
        // Looking straight up or down: up, where the sky is.
        return normalize(up.z < 0.0 ? up : -up);
    }
    return normalize(up.y > 0.0 ? up : -up);
}

float sunAngleFromCamera(mat3 axes) {
#if SKY_ANCHOR == ANCHOR_PINNED
    if (abs(axes[1].x) < NOISE && axes[1].y > -NOISE) {
        return 0.0;
    }
#endif
    vec3 up = worldUp(axes[2]);
    return atan(dot(up, axes[0]), dot(up, axes[1]));
}

float findSunAngle(mat3 axes) {
#if SKY_ANCHOR == ANCHOR_CLOCK
    return sunAngleAt(SKY_FIXED_TIME + SKY_CLOCK_RATE * (GameTime * DAY - SKY_FIXED_TIME));
#else
    return sunAngleFromCamera(axes);
#endif
}

// Takes the sun's turn back out of a direction that is given along the sun's axes.
vec3 intoWorld(vec3 direction, float sunAngle) {
#if SKY_ANCHOR == ANCHOR_CLOCK
    float held = sunAngleAt(SKY_FIXED_TIME);
    return turn(turn(direction, SKY_CLOCK_AXIS, SKY_CLOCK_DIRECTION * (sunAngle - held)), SOUTH, held);
#else
    return turn(direction, SOUTH, sunAngle);
#endif
}
