// Curtains of light that hang in the north and ripple through the night.

const float TAU = 6.2831853;
const vec3 GREEN = vec3(0.15, 1.0, 0.5);
const vec3 VIOLET = vec3(0.6, 0.2, 0.9);

// A wave that is back where it began when the world's age wraps round, if `beats` is whole.
float wave(float place, float beats, float age) {
    return sin(place + TAU * beats * age / 24000.0);
}

// One curtain, whose hem is about `hem` above the horizon. `bearing` is 0 in the north.
vec3 curtain(float bearing, float height, float hem, float age) {
    float along = bearing + 9.0 * hem;
    float fold = wave(3.0 * along, 23.0, age) + 0.45 * wave(7.0 * along, -41.0, age);
    float above = (height - hem * (1.0 + 0.28 * fold)) / (0.1 + 0.5 * hem);
    float glow = smoothstep(-0.1, 0.08, above) * exp(-2.2 * max(above, 0.0));
    float rays = 0.72 + 0.16 * wave(55.0 * along + 4.0 * fold, 150.0, age) + 0.12 * wave(131.0 * along, -260.0, age);
    float swell = 0.62 + 0.38 * wave(2.0 * along, -30.0, age);
    return mix(GREEN, VIOLET, smoothstep(0.15, 1.0, above)) * glow * rays * swell;
}

vec4 sky(vec3 direction, float time, float age, float rain) {
    float bearing = atan(direction.x, -direction.z);
    float height = direction.y;
    vec3 light = 0.75 * curtain(bearing, height, 0.3, age) + 0.45 * curtain(bearing, height, 0.13, age);
    float inTheNorth = 1.0 - smoothstep(0.7, 2.0, abs(bearing));
    float belowTheZenith = 1.0 - smoothstep(0.75, 0.98, height);
    float atNight = smoothstep(12900.0, 14000.0, time) * (1.0 - smoothstep(22000.0, 23100.0, time));
    return vec4(light, inTheNorth * belowTheZenith * atNight);
}
