// Warm torchlight, added to cool skylight.

const vec3 TORCHLIGHT = vec3(1.0, 0.58, 0.24);
const vec3 SKYLIGHT = vec3(0.72, 0.85, 1.0);

// Block light runs across the lightmap, and sky light up it.
vec3 lightAt(vec2 place) {
    vec2 level = floor(place * 16.0) / 15.0;
    vec2 strength = pow(level, vec2(2.4 - BrightnessFactor)) * vec2(BlockFactor, SkyFactor);
    vec3 light = TORCHLIGHT * strength.x + SKYLIGHT * strength.y * 1.2;
    return clamp(max(light + 0.04, NightVisionFactor * 0.8) - DarknessScale, 0.0, 1.0);
}
