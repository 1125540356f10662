// Finds the sun's angle, in the way that the setting SKY_ANCHOR asks for.

#define SW_GOES_BY_CLOCK (SKY_ANCHOR == ANCHOR_CLOCK && SW_KNOWS_AGE)

#if SW_HAS_BLIND_POSES

// How high the sun can be, to judge by the brightness of the fog.
vec2 sw_heightsByFog(mat3 axes) {
#if SW_SEES_FOG && !SW_HAS_OWN_FOG
    float brightness = max(FogColor.r, max(FogColor.g, FogColor.b));
    // Night's fog is bluer than day's, even where Night Vision or the void changes its brightness.
    bool isBlue = FogColor.r < 0.66 * FogColor.b;
    bool isAboveVoid = SW_KNOWS_HEIGHT != 0 && sw_feetHeight() > -32.0;
    if (brightness < 0.1 && (isBlue || isAboveVoid)) {
        return vec2(-2.0, 0.25);
    }
    if (brightness > 0.2 && !(isBlue && brightness > 0.99) && !sw_isUnderWater()) {
        // To the east and the west, the sunset brightens the fog until the sun is well down.
        bool mayGlow = length(axes[2].yz) < 0.01;
        return vec2(mayGlow ? -0.45 : 0.5 * brightness - 0.35, 2.0);
    }
#endif
    return SW_ANY_HEIGHT;
}

float sw_findSunAngle(mat3 axes) {
#if SKY_ANCHOR == ANCHOR_PINNED
    float pinned = sw_sunAngleAt(SKY_FROZEN_TIME, false);
    if (sw_leavesNoRoll(axes, pinned) && sw_upInView(axes, pinned).y > -1e-4) {
        return pinned;
    }
#endif
    return sw_sunAngleFromCamera(axes, sw_heightsByFog(axes));
}

// How high a point of the moon is. The moon's axes are the sun's, half a day on.
float sw_moonHeight(mat3 moonAxes, vec3 pointInView) {
    mat3 axes = mat3(-moonAxes[0], -moonAxes[1], moonAxes[2]);
    return dot(sw_upInView(axes, sw_sunAngleFromCamera(axes, sw_heightsByFog(axes))), pointInView);
}

#endif

float sw_anchoredAngle(float seenAngle) {
#if SW_GOES_BY_CLOCK
    return sw_sunAngleAt(SKY_FIXED_TIME + SKY_CLOCK_RATE * (sw_worldAge() - SKY_FIXED_TIME), false);
#else
    return seenAngle;
#endif
}

// Takes the sun's turn back out of a direction that is given along the sun's axes.
vec3 sw_intoWorld(vec3 direction, float sunAngle) {
#if SW_GOES_BY_CLOCK
    float held = sw_sunAngleAt(SKY_FIXED_TIME, false);
    return sw_turn(sw_turn(direction, SKY_CLOCK_AXIS, SKY_CLOCK_DIRECTION * (sunAngle - held)), SW_SOUTH, held);
#else
    return sw_turn(direction, SW_SOUTH, sunAngle);
#endif
}
