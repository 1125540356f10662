// The sun's shader paints the sky, but it can only add colour to the screen. So the disc that is
// usually the blue sky is stretched to paint the screen black first. The dark disc that players see
// from low down would cover half of the pictures, so it is hidden.

// Under water the game's own sky shows, in the releases where the sun's shader can tell that.
bool sw_changesDiscs() {
    return SUN_MODE != 0 && !(SW_SUN_SEES_FOG != 0 && sw_isUnderWater());
}

#if SW_IS_VERTEX

// A disc is an octagon 16 blocks above or below the camera. Other shapes may share this shader.
bool sw_isDisc() {
    float radius = length(Position.xz);
    return abs(Position.y) == 16.0 && (radius == 0.0 || abs(radius - 512.0) < 0.1) && sw_hasPerspective(ProjMat);
}

void sw_placeDiscs() {
    if (!sw_isDisc() || !sw_changesDiscs()) {
        return;
    }
#if SW_HIDES_GAME_SKY && !SW_IS_BRIGHT_AT_NIGHT
    // The game has cleared the screen to the fog's colour, which is all that water needs.
    bool isWanted = Position.y > 0.0 && !sw_isUnderWater();
#else
    bool isWanted = Position.y > 0.0;
#endif
    if (!isWanted) {
        gl_Position = SW_NOWHERE;
    } else if (SW_HIDES_GAME_SKY) {
        // An octagon of radius 2 reaches past the screen's corners.
        vec2 point = Position.xz / 256.0;
        gl_Position = sw_onScreen(point);
#if SW_HAS_LOOSE_UNIFORMS
        sw_draw = SW_DISC;
        sw_worldRay = sw_unprojection(ProjMat) * vec3(point, 1.0) * mat3(ModelViewMat);
#endif
    }
}

#else

// Black, but for its share of the horizon's fog.
vec4 sw_paintDisc() {
#if SW_IS_BRIGHT_AT_NIGHT
    if (sw_isUnderWater()) {
        float daylight = max(ColorModulator.r, max(ColorModulator.g, ColorModulator.b));
        return vec4(FogColor.rgb * mix(0.1, 1.0, daylight), 1.0);
    }
#endif
#if SW_HAS_LOOSE_UNIFORMS
    vec3 worldRay = sw_worldRay;
#else
    // With no varying of its own, this stage links with any other pack's vertex stage.
    vec2 point = 2.0 * gl_FragCoord.xy / ScreenSize - 1.0;
    vec3 worldRay = sw_unprojection(ProjMat) * vec3(point, 1.0) * mat3(ModelViewMat);
#endif
    return vec4(FogColor.rgb * sw_horizonFog(worldRay) * sw_discsShareOfFog(ModelViewMat[2].xyz), 1.0);
}

#endif
