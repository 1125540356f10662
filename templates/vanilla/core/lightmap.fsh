void draw() {
    // Block light runs across, and sky light up.
    vec2 level = floor(texCoord * 16.0) / 15.0;
    vec2 strength = vec2(BlockFactor, SkyFactor) * level / (4.0 - 3.0 * level);
    float torch = strength.x;
    vec3 light = strength.y * SkyLightColor;
#ifdef HAS_AmbientLightFactor
    light += mix(torch * vec3(1.0, 0.36 * torch + 0.64, 0.6 * torch * torch + 0.4), AmbientColor, AmbientLightFactor);
    light = 0.96 * light + 0.03;
    light /= mix(1.0, min(max(light.r, max(light.g, light.b)), 1.0), float(NightVisionFactor > 0.0));
    light -= AmbientLightFactor == 0.0 ? DarknessScale : 0.0;
#else
    float fromMiddle = 2.0 * level.x - 1.0;
    light += torch * mix(BlockLightTint, vec3(1.0), 0.9 * fromMiddle * fromMiddle);
    light += max(AmbientColor, NightVisionFactor * NightVisionColor) - DarknessScale;
#endif
    light = clamp(light, 0.0, 1.0);
    float peak = max(max(light.r, light.g), max(light.b, 1e-6));
    float shade = (1.0 - peak) * (1.0 - peak);
    light *= mix(1.0, (1.0 - shade * shade) / peak, BrightnessFactor);
#ifdef HAS_AmbientLightFactor
    light = 0.96 * light + 0.03;
#endif
    fragColor = vec4(light, 1.0);
}
