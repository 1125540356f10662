// Directions, in the game's axes: x is east, y is up and z is south.

const float SW_PI = 3.14159265359;
const vec3 SW_UP = vec3(0.0, 1.0, 0.0);
const vec3 SW_SOUTH = vec3(0.0, 0.0, 1.0);

// A corner that covers no pixel, for draws that must not show.
const vec4 SW_NOWHERE = vec4(2.0, 2.0, 0.5, 1.0);

// Which of the sky's draws a vertex or a pixel belongs to.
const int SW_OTHER = 0, SW_SUN = 1, SW_MOON = 2, SW_END = 3, SW_DISC = 4;

// A corner at a point on the screen. This depth is inside the clip range of every release.
vec4 sw_onScreen(vec2 point) {
    return vec4(point, 0.5, 1.0);
}

// The interface, which shares shaders with the sky, is mostly drawn without it.
bool sw_hasPerspective(mat4 projection) {
    return projection[2][3] != 0.0;
}

// Takes a point (x, y, 1) on the screen to its direction in view space. Bobbing, damage tilt and
// nausea all live in the projection, so the whole of it is inverted.
mat3 sw_unprojection(mat4 projection) {
    return inverse(mat3(projection[0].xyw, projection[1].xyw, projection[2].xyw));
}

// The same matrix, for any of the sky's vertices. Mesa's software Vulkan recompiles a shader at every
// draw if large branches depend on uniforms alone, which this keeps it from seeing.
mat4 sw_perVertex(mat4 matrix, vec3 position) {
    return matrix * min(dot(position, position), 1.0);
}

// A right-handed turn about a unit axis.
vec3 sw_turn(vec3 direction, vec3 axis, float angle) {
    vec3 along = axis * dot(axis, direction);
    return along + (direction - along) * cos(angle) + cross(axis, direction) * sin(angle);
}

// Where a direction falls among the pictures, given their heading and roll.
vec3 sw_amongPictures(vec3 direction) {
    return sw_turn(sw_turn(direction, SW_UP, radians(SKY_HEADING)), SW_SOUTH, radians(SKY_ROLL));
}

// Has the GPU cut a shape at the horizon, by putting all that is lower beyond the far plane.
vec4 sw_cutAtHorizon(vec4 corner, float height) {
    return vec4(corner.xy, corner.w - 0.001 * height, corner.w);
}

// How much of the game's fog covers a direction.
float sw_horizonFog(vec3 direction) {
    if (SKY_HORIZON_FOG <= 0.0) {
        return 0.0;
    }
    float top = max(sin(radians(SKY_HORIZON_FOG)), 1e-6);
    return 1.0 - smoothstep(0.0, top, normalize(direction).y);
}

// How much of the horizon's fog the disc paints. The sun's shader paints the rest. The disc always
// knows the fog's colour. But when the time of day is a guess (see poses.glsl), only the sun's shader
// knows where it has put the horizon. South is then at a right angle to the view, which both can tell.
float sw_discsShareOfFog(vec3 southInView) {
#if SW_SUN_SEES_FOG
    return 0.0;
#elif SW_HAS_BLIND_POSES && SKY_ANCHOR != ANCHOR_CLOCK
    return smoothstep(1e-4, 1e-3, abs(southInView.z));
#else
    return 1.0;
#endif
}
