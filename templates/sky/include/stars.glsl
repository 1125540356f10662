// Hides the stars, or those that are below the horizon or behind a solid sun or moon.

// Where the discs share this shader: stars are 100 blocks away, and grey in all four channels.
bool sw_isStar() {
#if SW_HAS_LOOSE_UNIFORMS
    return sw_hasPerspective(ProjMat) && abs(length(Position) - 100.0) < 2.0
        && ColorModulator == ColorModulator.aaaa && ColorModulator.a <= 0.5;
#else
    return true;
#endif
}

void sw_cutStarsAtHorizon() {
    vec3 inView = mat3(ModelViewMat) * Position;
#if SW_SUN_SPACE == SW_IN_VIEW_WITH_INVERSE
    gl_Position = sw_cutAtHorizon(gl_Position, (IViewRotMat * inView).y);
#else
    // The stars turn with the sun, and the brighter they are the lower it must be.
    mat3 axes = sw_axesOf(sw_perVertex(ModelViewMat, Position));
    float highest = 0.425 - 0.5 * sqrt(2.0 * ColorModulator.a);
    float angle = sw_sunAngleFromCamera(axes, vec2(-2.0, highest));
#if !SW_HAS_TIMELINES
    // A guess that falls between two ticks is wrong, and stars all round look better than a false horizon.
    if (length(axes[2].yz) < 1e-5 && !sw_isOnWholeTick(angle, 0.0003 + sw_lostDigits(angle))) {
        return;
    }
#endif
    gl_Position = sw_cutAtHorizon(gl_Position, dot(sw_upInView(axes, angle), inView));
#endif
}

void sw_placeStars() {
    if (sw_isStar()) {
#if SUN_MODE != 0 && !SKY_SHOW_STARS
        gl_Position = SW_NOWHERE;
#elif SW_HIDES_GAME_SKY
        sw_cutStarsAtHorizon();
#if SW_HAS_SOLID_SUN || SW_HAS_SOLID_MOON
        if (sw_isBehindBody(Position)) {
            gl_Position = sw_cutAtHorizon(gl_Position, -1000.0);
        }
#endif
#endif
    }
}
