// The colours of the game's own sky. The sun's shader is not told the biome, the render distance or
// whether it thunders, so these are the colours over plains at 12 chunks.

#define SW_GUESSES_COLORS (SW_HAS_BACKDROP || SW_GLOWS || (SW_HAS_BLIND_POSES && !SW_SEES_FOG))
#if SW_GUESSES_COLORS

float sw_ramp(float from, float to, float tick) {
    return clamp((tick - from) / (to - from), 0.0, 1.0);
}

{{tracks}}struct SwAir {
    vec3 sky;
    vec3 fog;
    vec4 glow;  // The sunrise or sunset. Its alpha is negative when it lies in the west.
};

SwAir sw_airAt(SwMoment now, vec3 forward) {
    vec3 wet = mix(vec3(1.0), vec3(0.5, 0.5, 0.6), now.rain);
    vec3 sky = sw_rainedOn(sw_skyColorAt(now.tick).rgb, now.rain);
    vec4 glow = sw_glowColorAt(now.tick) * vec4(wet, sin(now.sunAngle) > 0.0 ? -1.0 : 1.0);
    vec3 fog = mix(sw_fogColorAt(now.tick).rgb * wet, glow.rgb, max(forward.x * glow.a, 0.0));
    return SwAir(sky, mix(fog, sky * wet, {{sky_in_fog}}), glow);
}

#endif
