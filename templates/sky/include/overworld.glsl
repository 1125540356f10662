// Paints the Overworld's sky, while the game thinks that it is drawing the sun.

#define SW_PAINTS_SUN (SUN_MODE == 0 || SKY_SHOW_SUN != 0)

SwSheet sw_skySheet() {
    return SwSheet(sw_sheet.xy, sw_sheet.zw, SW_SKY_SHEET.x);
}

#if SW_HAS_BACKDROP || SW_GLOWS

// The glow of sunrise and sunset is a cone that fades from its tip on the horizon to a rim that is
// tilted by its alpha.
vec3 sw_paintGlow(vec3 color, vec3 direction) {
    float alpha = abs(sw_glow.a);
    float rise = 3.0 * direction.y / max(alpha, 0.001);
    float towardsTip = max(direction.x * sign(sw_glow.a) - rise, 0.0) / 100.0;
    float towardsRim = length(vec2(rise, direction.z)) / 120.0;
    return mix(color, sw_glow.rgb, alpha * towardsTip / max(towardsTip + towardsRim, 1e-9));
}

#endif
#if SW_HAS_BACKDROP

// A copy of the game's own sky, for layers that blend with it: the sun's shader can only add to the
// screen, and cannot read it. It is an octagon 16 blocks up and 512 across, fogged by distances
// taken at its corners, as at 12 chunks.
vec3 sw_paintBackdrop(vec3 direction) {
    vec2 reach = abs(direction.xz) * 16.0 / max(direction.y, 1e-6);
    float outwards = (max(reach.x, reach.y) + 0.41421 * min(reach.x, reach.y)) / 512.0;
    float fog = direction.y > 0.0 ? min(mix(16.0, 512.25, outwards) / 192.0, 1.0) : 1.0;
#if SW_HAS_LOOSE_UNIFORMS
    fog = smoothstep(0.0, 1.0, fog);
#endif
    return sw_paintGlow(mix(sw_backdrop.rgb, sw_fog.rgb, fog), direction);
}

#endif

// The texel at which `onQuad` points, in a picture of the sun or the moon on the sheet.
vec2 sw_texelOfBody(vec3 onQuad, ivec2 corner, ivec2 size) {
    vec2 point = onQuad.xy * (0.5 / onQuad.z) + 0.5;
    return vec2(corner) + clamp(floor(point * vec2(size)), vec2(0.0), vec2(size - 1));
}

// How much of the sun or the moon shows at `onQuad`. Rain fades them, as it does the game's own.
float sw_strengthOfBody(vec3 onQuad) {
    bool hasSet = SW_HIDES_GAME_SKY && sw_worldRay.y < 0.0;
    return hasSet || max(abs(onQuad.x), abs(onQuad.y)) >= onQuad.z ? 0.0 : 1.0 - sw_moment.z;
}

#if SW_IS_ONE_PICTURE

SwSpot sw_spotInPicture() {
    return sw_spotOf(sw_layerAt(0), sw_skySheet(), sw_look0.xyz, 0);
}

#endif
#if SW_SHARES_TEXEL

// A software driver makes every read in a shader for every pixel. So one read serves both the sky
// and whatever else this shader draws, which wants the texel at `usual`.
vec4 sw_sharedTexel;

void sw_readSharedTexel(vec2 usual) {
#if SW_IS_ONE_PICTURE
    vec2 texel = sw_spotInPicture().first;
#elif SW_PAINTS_SUN
    vec2 texel = sw_texelOfBody(sw_sunRay, SW_SUN_CORNER, SW_SUN_SIZE);
#else
    vec2 texel = vec2(0.0);
#endif
    sw_sharedTexel = texture(Sampler0, sw_draw == SW_SUN ? sw_uvOf(sw_skySheet(), texel) : usual);
}

#endif
#if SW_IS_ONE_PICTURE

vec3 sw_paintPictures() {
#if SKY_DEBUG_AXES
    return sw_axisColors(sw_look0.xyz);
#else
    SwSpot spot = sw_spotInPicture();
#if SW_SHARES_TEXEL
    vec4 first = sw_sharedTexel;
#else
    vec4 first = sw_read(sw_skySheet(), spot.first);
#endif
    vec3 color = sw_filter(sw_layerAt(0), sw_skySheet(), spot, first).rgb * sw_tint;
    return min(sw_rainedOn(color, sw_moment.z * SKY_RAIN_GREY), 1.0);
#endif
}

#else

vec3 sw_paintPictures() {
    vec3 color = vec3(0.0);
#if SW_HAS_BACKDROP
    if (sw_backdrop.a != 0.0) {
        color = sw_paintBackdrop(sw_worldRay);
    }
#endif
    return sw_paintLayers(color, 0, sw_skySheet());
}

#endif

// `uncovered` is how much of the sky the sun and the moon let through.
vec3 sw_skylight(float uncovered) {
    vec3 color = sw_paintPictures();
#if SW_GLOWS
    // Land hides the lower half of the game's glow. Over a picture's ground it has to fade instead.
    color = sw_paintGlow(color, vec3(sw_worldRay.x, max(sw_worldRay.y, -2.0 * sw_worldRay.y), sw_worldRay.z));
#endif
    vec3 fog = SW_HIDES_GAME_SKY ? sw_fog.rgb * sw_fog.a : vec3(0.0);
    return mix(color * uncovered, fog, sw_horizonFog(sw_worldRay));
}

vec4 sw_paintOverworldSky() {
    vec3 color = vec3(0.0);
    float uncovered = 1.0;
#if SW_PAINTS_SUN
    // The sheet has taken the place of the sun's texture, so it holds a picture of the sun too.
#if SW_SHARES_TEXEL && !SW_IS_ONE_PICTURE
    vec4 sun = sw_sharedTexel;
#else
    vec4 sun = sw_read(sw_skySheet(), sw_texelOfBody(sw_sunRay, SW_SUN_CORNER, SW_SUN_SIZE));
#endif
    sun.a *= sw_strengthOfBody(sw_sunRay);
    color = sun.rgb * sun.a;
#endif
#if SW_HAS_SOLID_SUN
    uncovered -= sun.a;
#endif
#if SW_HAS_SOLID_MOON
    // The moon's own draw adds its picture to the hole that is left here.
    vec2 inOutline = sw_texelOfBody(sw_moonRay, SW_SUN_CORNER + ivec2(SW_SUN_SIZE.x, 0), SW_MOON_SIZE);
    uncovered -= sw_read(sw_skySheet(), inOutline).r * sw_strengthOfBody(sw_moonRay);
#endif
#if SUN_MODE != 0
    color += sw_skylight(uncovered);
#endif
    return vec4(color, 1.0);
}
