// Works out once what all the sky's pixels have in common, and passes it on to them.

// Picks the layers that show, so that the others cost no pixel anything. Returns whether they hide
// all that lies beneath them.
bool sw_chooseLayers(int first, int count, SwMoment now, vec3 worldRay, vec3 stillRay) {
    uvec2 shown = uvec2(0u);
    mat4 looks = mat4(1.0);
    vec4 frames = vec4(0.0);
    bool isCovered = false;
    for (int index = count - 1; index >= 0 && !isCovered; index--) {
        SwLayer layer = sw_layerAt(first + index);
        float weight = sw_layerWeight(layer, now);
        if (weight > 1e-4 && sw_showsAtHeight(first + index, sw_feetHeight())) {
#if SW_LOOKS > 0
            // A byte for each layer, with the lowest in the lowest byte.
            shown.x = (shown.x << 8u) | uint(index + 1);
            looks = mat4(sw_lookOf(layer, now, worldRay, stillRay), looks[0], looks[1], looks[2]);
#if SW_HAS_ANIMATIONS
            frames = vec4(sw_frameOf(first + index, sw_worldAge(), now), frames.xyz);
#endif
#else
            // A bit for each layer.
            shown |= index < 32 ? uvec2(1u << uint(index), 0u) : uvec2(0u, 1u << uint(index - 32));
#endif
            isCovered = layer.blend == SW_REPLACE || (layer.blend == SW_ALPHA && layer.isOpaque && weight >= 1.0);
        }
    }
#if SW_LOOKS == 0 || SKY_DEBUG_AXES
    // Here the pixels need the ray that no layer has turned.
    looks[0].xyz = stillRay;
#endif
    sw_worldRay = worldRay;
    sw_moment = vec4(now.tick, now.sunAngle, now.rain, now.daylight);
    sw_shown = shown;
#if SW_HAS_ANIMATIONS && SW_LOOKS > 0
    sw_frames = frames;
#endif
#if SW_HAS_FUNCTIONS || (SW_HAS_ANIMATIONS && SW_LOOKS == 0)
    sw_age = sw_worldAge();
#endif
{{write_looks}}    return isCovered;
}

#if SW_DRAWS_END

void sw_prepareEnd(vec3 worldRay) {
    // The End has no sun to tell the time of day by, so the world's age stands in for it.
    float age = sw_worldAge();
    SwMoment now = SwMoment(age, sw_sunAngleAt(age, false), 0.0, 1.0);
    sw_chooseLayers(SW_SKY_LAYERS, SW_END_LAYERS, now, worldRay, sw_amongPictures(worldRay));
}

#endif
#if SW_DRAWS_SUN

// Where a ray meets the quad of the sun or the moon: x and y run from -z to z across it.
vec3 sw_onQuad(mat3 axes, vec3 viewRay, float halfSize) {
    vec3 eye = -(sw_unprojection(ProjMat) * ProjMat[3].xyw) * axes;
    vec3 ray = viewRay * axes;
    vec3 hit = eye * ray.y + ray * (100.0 - eye.y);
    return vec3(hit.z, -hit.x, ray.y * halfSize);
}

// Turns are linear, so rays that are turned at the corners are exact at every pixel in between.
void sw_prepareSun(mat3 axes, float seenAngle, vec3 viewRay) {
    float sunAngle = sw_anchoredAngle(seenAngle);
    vec3 turningRay = viewRay * axes;
    vec3 worldRay = sw_intoWorld(turningRay, sunAngle);
    vec3 heldRay = sw_turn(worldRay, SW_SOUTH, -sw_sunAngleAt(SKY_FIXED_TIME, false));
    vec3 stillRay = sw_amongPictures(SUN_MODE == 1 ? turningRay : heldRay);
    sw_sunRay = sw_onQuad(axes, viewRay, SUN_MODE == 0 ? 30.0 : 30.0 * SKY_SUN_SIZE);
#if SW_HAS_SOLID_MOON
    // The moon is half a day on, and the game turns its picture half way round.
    sw_moonRay = sw_onQuad(mat3(-axes[0], -axes[1], axes[2]), viewRay, 20.0 * SKY_MOON_SIZE) * vec3(-1.0, -1.0, 1.0);
#endif

    SwMoment now = SwMoment(sw_tickAt(sunAngle), sunAngle, 1.0 - SW_DRYNESS, sw_daylightAt(sunAngle));
    bool isCovered = sw_chooseLayers(0, SW_SKY_LAYERS, now, worldRay, stillRay);
    float inAir = float(!sw_isUnderWater());
    if (inAir == 0.0) {
        sw_shown = uvec2(0u);
    }
#if SW_IS_ONE_PICTURE
    sw_tint = sw_tintOf(sw_layerAt(0), now.daylight) * inAir;
#endif

#if SW_GUESSES_COLORS
    SwAir air = sw_airAt(now, sw_intoWorld(vec3(0.0, 0.0, -1.0) * axes, sunAngle));
    vec3 fog = air.fog;
#else
    vec3 fog = vec3(0.0);
#endif
#if SW_SEES_FOG
    fog = FogColor.rgb;
#endif
    sw_fog = vec4(fog, inAir * (1.0 - sw_discsShareOfFog(axes[2])));
#if SW_HAS_BACKDROP
    sw_backdrop = vec4(air.sky, isCovered ? 0.0 : inAir);
#endif
#if SW_HAS_BACKDROP || SW_GLOWS
    sw_glow = air.glow * inAir;
#endif
}

#endif
