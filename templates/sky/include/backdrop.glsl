// A copy of the game's own sky, for layers that blend with it: the sun's draw can only add to the
// screen, and cannot read it. Nor is it told the biome, the render distance or of thunder, so this is
// the sky over plains at 12 chunks.

const float FOG_END = 192.0;

float ramp(float from, float to, float tick) {
    return clamp((tick - from) / (to - from), 0.0, 1.0);
}

{{tracks}}struct Backdrop {
    vec3 sky;
    vec3 fog;
    vec4 glow;  // The sunrise or sunset. Its alpha is negative when it lies in the west.
};

Backdrop backdropAt(Moment now, vec3 forward) {
    vec3 wet = mix(vec3(1.0), vec3(0.5, 0.5, 0.6), now.rain);
    vec3 sky = rainedOn(skyColorAt(now.tick).rgb, now.rain);
    vec4 glow = glowColorAt(now.tick) * vec4(wet, sin(now.sunAngle) > 0.0 ? -1.0 : 1.0);
    vec3 fog = mix(fogColorAt(now.tick).rgb * wet, glow.rgb, max(forward.x * glow.a, 0.0));
    fog = mix(fog, sky * wet, 1.0 - pow(0.25 + 0.75 * FOG_END / 512.0, 0.25));
    return Backdrop(sky, fog, glow);
}

vec3 paintBackdrop(Backdrop backdrop, vec3 direction) {
    // The sky is an octagon 16 blocks up and 512 across, fogged by distances taken at its corners.
    vec2 reach = abs(direction.xz) * 16.0 / max(direction.y, 1e-6);
    float outwards = (max(reach.x, reach.y) + 0.41421 * min(reach.x, reach.y)) / 512.0;
    float fog = direction.y > 0.0 ? min(mix(16.0, 512.25, outwards) / FOG_END, 1.0) : 1.0;
    vec3 color = mix(backdrop.sky, backdrop.fog, fog);

    // The glow is a cone that fades from its tip on the horizon to a rim tilted by its alpha.
    float alpha = abs(backdrop.glow.a);
    float rise = 3.0 * direction.y / max(alpha, 0.001);
    float towardsTip = max(direction.x * sign(backdrop.glow.a) - rise, 0.0) / 100.0;
    float towardsRim = length(vec2(rise, direction.z)) / 120.0;
    return mix(color, backdrop.glow.rgb, alpha * towardsTip / max(towardsTip + towardsRim, 1e-9));
}
