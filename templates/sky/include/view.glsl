// Directions, in the game's axes.

const float PI = 3.14159265359;
const vec3 UP = vec3(0.0, 1.0, 0.0);
const vec3 SOUTH = vec3(0.0, 0.0, 1.0);

// A corner that covers no pixel, for draws that must not show.
const vec4 NOWHERE = vec4(2.0, 2.0, 0.5, 1.0);

// A corner at a point on the screen. This depth is inside the clip range of every release.
vec4 onScreen(vec2 point) {
    return vec4(point, 0.5, 1.0);
}

// The direction through a point on the screen, in view space. Bobbing, damage tilt and nausea all
// live in the projection, so the whole of it is inverted.
vec3 viewRay(mat4 projection, vec2 point) {
    return inverse(mat3(projection[0].xyw, projection[1].xyw, projection[2].xyw)) * vec3(point, 1.0);
}

// A right-handed turn about a unit axis.
vec3 turn(vec3 direction, vec3 axis, float angle) {
    vec3 along = axis * dot(axis, direction);
    return along + (direction - along) * cos(angle) + cross(axis, direction) * sin(angle);
}

// Where a direction falls among the pictures, given their heading and roll.
vec3 amongPictures(vec3 direction) {
    return turn(turn(direction, UP, radians(SKY_HEADING)), SOUTH, radians(SKY_ROLL));
}

// How much of the game's fog covers a direction.
float horizonFog(vec3 direction) {
    if (SKY_HORIZON_FOG <= 0.0) {
        return 0.0;
    }
    float top = max(sin(radians(SKY_HORIZON_FOG)), 1e-6);
    return 1.0 - smoothstep(0.0, top, normalize(direction).y);
}
