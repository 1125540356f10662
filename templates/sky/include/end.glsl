// Paints the End's sky on the cube that the game draws about the camera. The interface shares this
// shader, and is left alone.

#if SW_IS_VERTEX

// The cube is dark grey, and its texture repeats 16 times. A texture that is not the sheet belongs
// to a pack above this one, and is shown as that pack meant.
bool sw_isEndSky() {
    return sw_hasPerspective(ProjMat)
        && abs(dot(Position, Position) - 3.0 * 100.0 * 100.0) < 1.0
        && abs(UV0 - 8.0) == vec2(8.0)
        && all(lessThan(abs(Color * 255.0 - vec4(40.0, 40.0, 40.0, 255.0)), vec4(0.5)))
        && textureSize(Sampler0, 0) == SW_END_SHEET;
}

void sw_placeEnd() {
    if (!sw_isEndSky()) {
        return;
    }
    sw_draw = SW_END;
#if SW_SUN_SPACE == SW_IN_VIEW
    sw_handOnCorner(UV0.x > 0.0 ? 2 : UV0.y > 0.0 ? 1 : 0);
#else
    // Leaving out the projection's shift keeps the sky still while the player walks.
    vec3 corner = (ProjMat * vec4(mat3(ModelViewMat) * Position, 0.0)).xyw;
    gl_Position = vec4(corner.xy, 0.5 * corner.z, corner.z);
    sw_prepareEnd(sw_inWorld(Position));
#endif
}

#elif SW_SUN_SPACE == SW_IN_VIEW

// The six faces are drawn one by one and look alike. So each paints the whole sky as if it were the
// last, which is the western one (LevelRenderer.renderEndSky) and covers the others' mistakes.
vec4 sw_paintEnd() {
    mat3 corners = sw_gatherCorners();
    vec3 up = normalize(corners[1] - corners[2]);
    if (abs(up.x) > 1e-3 || up.y < -1e-3) {
        return vec4(0.0);
    }
    mat3 camera = mat3(-normalize(corners[0] + corners[2]), up, normalize(corners[1] - corners[0]));
    sw_prepareEnd(sw_viewRay * camera);
    return sw_paintEndSky();
}

#else

vec4 sw_paintEnd() {
    return sw_paintEndSky();
}

#endif
