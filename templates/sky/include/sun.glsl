// Stretches the sun's quad over the screen, where it paints the sky, and keeps the moon above the
// horizon. Whatever else this shader draws is left alone.

#if SW_IS_VERTEX

// Which corner of the sun's quad this is, from -1 to 1.
vec2 sw_sunCorner() {
#if SW_SUN_SPACE == SW_IN_ONE_MATRIX
    return Position.xz;
#else
    return 2.0 * UV0 - 1.0;
#endif
}

#if SW_SUN_SPACE == SW_IN_ONE_MATRIX

// The game scales one unit quad to each body's size.
bool sw_isBody(float halfSize) {
    mat4 matrix = sw_perVertex(ModelViewMat, Position);
    return abs(length(matrix[0].xyz) - halfSize) < 1.0 && abs(length(matrix[3].xyz) - 100.0) < 1.0;
}

#else

// Each body is a square 100 blocks away, whose UVs are on the moon's grid of 4 by 2.
bool sw_isBody(float halfSize) {
    vec2 cell = UV0 * vec2(4.0, 2.0);
    float expected = 100.0 * 100.0 + 2.0 * halfSize * halfSize;
    return sw_hasPerspective(ProjMat) && abs(dot(Position, Position) - expected) < 0.5 && cell == round(cell);
}

#endif

// Another pack's sun may have taken the sheet's place, and is then drawn as it is.
bool sw_findSheet() {
    // An atlas pads and places sprites as it likes, so each corner counts back to the first texel.
    ivec2 size = textureSize(Sampler0, 0);
    ivec2 sheet = ivec2(round(UV0 * vec2(size))) - ivec2(sw_sunCorner() * 0.5 + 0.5) * SW_SKY_SHEET;
    if (any(lessThan(sheet, ivec2(0))) || any(greaterThan(sheet + SW_SKY_SHEET, size))) {
        return false;
    }
    sw_sheet = vec4(vec2(sheet) + 0.5, 1.0, 1.0) / vec4(size, size);
    return distance(texelFetch(Sampler0, sheet + SW_MARK_PLACE, 0).rgb, SW_MARK_COLOR) < 0.1;
}

#if SW_SUN_SPACE == SW_IN_VIEW

void sw_placeSun() {
    vec2 corner = sw_sunCorner();
    sw_handOnCorner(corner.y > 0.0 ? 2 : corner.x > 0.0 ? 1 : 0);
}

void sw_placeMoon() {
    // The phases share their UVs, so only its number tells which corner this is.
    int corner = min(gl_VertexID & 3, 2);
    sw_handOnCorner(corner);
    sw_moonCell = corner == 0 ? UV0 : vec2(0.0);
    sw_draw = SW_MOON;
}

#else

// The direction of a body's middle, east and up, from a corner that lies `ahead` blocks further
// along its path.
vec2 sw_middleOfBody(float ahead) {
    vec2 seen = sw_inWorld(Position).xy;
    return normalize(100.0 * seen + ahead * vec2(seen.y, -seen.x));
}

void sw_placeSun() {
    vec2 corner = sw_sunCorner();
#if SW_SUN_SPACE == SW_IN_ONE_MATRIX
    mat3 axes = sw_axesOf(sw_perVertex(ModelViewMat, Position));
    float angle = sw_findSunAngle(axes);
#else
    vec2 up = sw_middleOfBody(30.0 * corner.y);
    float angle = sw_angleOf(-up.x, up.y);
    mat3 axes = sw_camera() * mat3(up.y, -up.x, 0.0, up.x, up.y, 0.0, 0.0, 0.0, 1.0);
#endif
    gl_Position = sw_onScreen(corner);
    sw_prepareSun(axes, angle, sw_unprojection(ProjMat) * vec3(corner, 1.0));
}

void sw_placeMoon() {
#if SW_SUN_SPACE == SW_IN_ONE_MATRIX
    // Before timelines the moon hangs beneath the sun's matrix, and has none of its own.
    mat3 axes = sw_axesOf(sw_perVertex(ModelViewMat, Position));
    float side = sign(dot(axes[1], ModelViewMat[3].xyz));
    vec3 inView = (ModelViewMat * vec4(Position * SKY_MOON_SIZE, 1.0)).xyz;
    float height = sw_moonHeight(mat3(side * axes[0], side * axes[1], axes[2]), inView);
#else
    // The phases share their UVs, so only its number tells which corner this is.
    vec3 middle = vec3(100.0 * sw_middleOfBody((gl_VertexID & 2) == 0 ? -20.0 : 20.0), 0.0);
    vec3 inWorld = sw_inWorld(Position) + (sw_inWorld(Position) - middle) * (SKY_MOON_SIZE - 1.0);
    vec3 inView = sw_camera() * inWorld;
    float height = inWorld.y;
#endif
    if (SKY_MOON_SIZE != 1.0) {
        gl_Position = ProjMat * vec4(inView, 1.0);
    }
    if (SW_HIDES_GAME_SKY) {
        gl_Position = sw_cutAtHorizon(gl_Position, height);
    }
}

#endif

void sw_placeBodies() {
    // A software driver takes both sides of each branch, and reads a varying much faster than a uniform.
    sw_modulator = ColorModulator;
    if (sw_isBody(30.0)) {
        if (sw_findSheet()) {
            sw_draw = SW_SUN;
            sw_placeSun();
        }
    } else if (sw_isBody(20.0)) {
#if SUN_MODE != 0 && !SKY_SHOW_MOON
        gl_Position = SW_NOWHERE;
#elif SUN_MODE != 0
        sw_placeMoon();
#endif
    }
}

#elif SW_SUN_SPACE == SW_IN_VIEW

vec4 sw_paintMoon(mat3 axes) {
    vec3 onMoon = sw_onQuad(axes, sw_viewRay, 20.0 * SKY_MOON_SIZE);
    if (max(abs(onMoon.x), abs(onMoon.y)) >= onMoon.z || (SW_HIDES_GAME_SKY && sw_moonHeight(axes, sw_viewRay) < 0.0)) {
        return vec4(0.0);
    }
    vec2 grid = vec2(4.0, 2.0);
    vec2 point = round(sw_moonCell / sw_weights.x * grid) - (onMoon.xy / onMoon.z * 0.5 + 0.5);
    return textureLod(Sampler0, point / grid, 0.0) * ColorModulator;
}

vec4 sw_paintBodies() {
    mat3 corners = sw_gatherCorners();
    vec3 west = normalize(corners[2] - corners[1]);
    mat3 axes = mat3(-west, normalize(corners[0] + corners[2]), normalize(corners[1] - corners[0]));
#if SUN_MODE != 0 && SKY_SHOW_MOON
    if (sw_draw == SW_MOON) {
        return sw_paintMoon(axes);
    }
#endif
    sw_prepareSun(axes, sw_findSunAngle(axes), sw_viewRay);
    return sw_paintOverworldSky();
}

#else

vec4 sw_paintBodies() {
    return sw_paintOverworldSky();
}

#endif
