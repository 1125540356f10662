void stand_in_draw() {
    // Block light runs across, and sky light up.
    vec2 level = floor(texCoord * 16.0) / 15.0;
    vec2 strength = level / (4.0 - 3.0 * level);
#ifdef USES_UseBrightLightmap
    strength += AmbientLightFactor * (1.0 - strength);
#endif
    float torch = strength.x * BlockFactor;
    vec3 sky = strength.y * SkyFactor * SkyLightColor;
    const vec3 gloom = vec3(0.3, 0.4, 0.4);

#ifdef USES_BlockLightTint
    float fromMiddle = 2.0 * level.x - 1.0;
    vec3 light = sky + torch * mix(BlockLightTint, vec3(1.0), 0.9 * fromMiddle * fromMiddle);
    light += max(AmbientColor, NightVisionFactor * NightVisionColor);
    light = light * (1.0 - gloom * BossOverlayWorldDarkeningFactor) - DarknessScale;
#else
    vec3 light = torch * vec3(1.0, 0.36 * torch + 0.64, 0.6 * torch * torch + 0.4);
#ifdef USES_UseBrightLightmap
    bool isBright = UseBrightLightmap != 0;
    light = isBright ? min(0.75 * light + 0.25 * vec3(0.99, 1.12, 1.0), 1.0) : 0.96 * (light + sky) + 0.03;
#else
    bool isBright = AmbientLightFactor != 0.0;
    light = 0.96 * (mix(light, AmbientColor, AmbientLightFactor) + sky) + 0.03;
#endif
    light *= isBright ? vec3(1.0) : 1.0 - gloom * DarkenWorldFactor;
    light *= mix(1.0, 1.0 / clamp(max(light.r, max(light.g, light.b)), 1e-6, 1.0), NightVisionFactor);
    light -= isBright ? 0.0 : DarknessScale;
#endif

    // The brightness option lifts each channel, and from 1.21.9 all three by the strongest.
    light = clamp(light, 0.0, 1.0);
#ifdef USES_UseBrightLightmap
    vec3 peak = max(light, 1e-6);
#else
    vec3 peak = vec3(max(max(light.r, light.g), max(light.b, 1e-6)));
#endif
    vec3 shade = (1.0 - peak) * (1.0 - peak);
    light *= mix(vec3(1.0), (1.0 - shade * shade) / peak, BrightnessFactor);
#ifndef USES_BlockLightTint
    light = 0.96 * light + 0.03;
#endif
    fragColor = vec4(light, 1.0);
}
