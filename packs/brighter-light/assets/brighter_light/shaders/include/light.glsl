// The brighter of torchlight and skylight, with no tint.

// Block light runs across the lightmap, and sky light up it. Each level is a fifth dimmer than the next.
vec3 lightAt(vec2 place) {
    vec2 level = floor(place * 16.0);
    vec2 strength = pow(vec2(0.8 + 0.1 * BrightnessFactor), 15.0 - level) * vec2(1.0, SkyFactor);
    return vec3(max(max(strength.x, strength.y), NightVisionFactor * 0.8) - DarknessScale);
}
