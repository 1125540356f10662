#version 330
#extension GL_ARB_separate_shader_objects : require

// Stretches the sun's quad over the screen, and works out all that its pixels have in common.
// The moon and the End's flash share this shader.

#include <minecraft:dynamictransforms.glsl>
#include <minecraft:globals.glsl>
#include <minecraft:projection.glsl>
#include <minecraft:skybox_config.glsl>
#include <skywright:build.glsl>
#include <skywright:sun_fog.glsl>
#include <skywright:view.glsl>
#include <skywright:clock.glsl>
#include <skywright:anchor.glsl>
#include <skywright:layer.glsl>
#include <skywright:overworld.glsl>
#include <skywright:choose.glsl>
#include <skywright:backdrop.glsl>

uniform sampler2D Sampler0;

layout(location = 0) in vec3 Position;
layout(location = 1) in vec2 UV0;

layout(location = 0) out vec2 texCoord0;
layout(location = 1) flat out int isSun;
layout(location = 2) flat out ivec2 sheet;
layout(location = 3) out vec3 worldRay;
layout(location = 4) out vec3 stillRay;
layout(location = 5) out vec3 sunPlane;
layout(location = 6) flat out vec3 moment;
layout(location = 7) flat out uvec2 shownLayers;
layout(location = 8) flat out vec4 backdropSky;
layout(location = 9) flat out vec3 backdropFog;
layout(location = 10) flat out vec4 backdropGlow;

// The game scales one unit quad to each body's size.
bool hasScale(float scale) {
    return abs(length(ModelViewMat[0].xyz) - scale) < 1.0;
}

void main() {
    mat4 toClip = ProjMat * ModelViewMat;
    gl_Position = toClip * vec4(Position, 1.0);
    texCoord0 = UV0;
    isSun = int(HAS_SHEET && hasScale(30.0));

    // The atlas pads and places sprites as it likes, so each corner counts back to the sheet's first texel.
    vec2 corner = Position.xz;
    sheet = ivec2(round(UV0 * vec2(textureSize(Sampler0, 0)))) - ivec2(corner * 0.5 + 0.5) * SHEET_SIZE;

    mat3 axes = sunAxes(ModelViewMat);
    float sunAngle = findSunAngle(axes);
    Moment now = Moment(tickAt(sunAngle), sunAngle, 1.0 - ColorModulator.a);
    moment = vec3(now.tick, now.sunAngle, now.rain);

    // Turns are linear, so rays that are turned here are exact at every pixel in between.
    vec3 turningRay = viewRay(ProjMat, corner) * axes;
    worldRay = intoWorld(turningRay, sunAngle);
    stillRay = amongPictures(SUN_MODE == 1 ? turningRay : turn(worldRay, SOUTH, -sunAngleAt(SKY_FIXED_TIME)));
    sunPlane = vec3(corner, 1.0);

    bool covered = true;
    shownLayers = hiddenByMurk() ? uvec2(0u) : chooseLayers(now, covered);
    Backdrop backdrop = backdropAt(now, intoWorld(vec3(0.0, 0.0, -1.0) * axes, sunAngle));
    backdropSky = vec4(backdrop.sky, float(!covered));
    backdropFog = backdrop.fog;
    backdropGlow = backdrop.glow;

#if SKY_ON
    if (isSun != 0) {
        gl_Position = onScreen(corner);
        sunPlane = inverse(mat3(toClip[0].xyw, toClip[2].xyw, toClip[3].xyw)) * sunPlane;
    } else if (SKY_SHOW_MOON == 0 && hasScale(20.0)) {
        gl_Position = NOWHERE;
    }
#endif
}
