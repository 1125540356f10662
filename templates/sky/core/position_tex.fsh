#version 330
#extension GL_ARB_separate_shader_objects : require

#include <minecraft:dynamictransforms.glsl>
#include <minecraft:skybox_config.glsl>
#include <skywright:build.glsl>
#include <skywright:view.glsl>
#include <skywright:clock.glsl>
#include <skywright:layer.glsl>
#include <skywright:overworld.glsl>
#include <skywright:backdrop.glsl>

uniform sampler2D Sampler0;

#include <skywright:paint.glsl>

layout(location = 0) in vec2 texCoord0;
layout(location = 1) flat in int isSun;
layout(location = 2) flat in ivec2 sheet;
layout(location = 3) in vec3 worldRay;
layout(location = 4) in vec3 stillRay;
layout(location = 5) in vec3 sunPlane;
layout(location = 6) flat in vec3 moment;
layout(location = 7) flat in uvec2 shownLayers;
layout(location = 8) flat in vec4 backdropSky;
layout(location = 9) flat in vec3 backdropFog;
layout(location = 10) flat in vec4 backdropGlow;

layout(location = 0) out vec4 fragColor;

// The sheet has taken the sun's place in the atlas, so it holds a picture of the sun too.
vec3 sunlight() {
    if (max(abs(sunPlane.x), abs(sunPlane.y)) >= sunPlane.z) {
        return vec3(0.0);
    }
    vec2 point = sunPlane.xy / sunPlane.z * 0.5 + 0.5;
    ivec2 at = min(ivec2(point * vec2(SUN_SIZE)), SUN_SIZE - 1);
    vec4 texel = texelFetch(Sampler0, sheet + SUN_CORNER + at, 0) * ColorModulator;
    return texel.rgb * texel.a;
}

vec3 skylight() {
    vec3 color = vec3(0.0);
    if (BLENDS_WITH_GAME_SKY && backdropSky.a != 0.0) {
        color = paintBackdrop(Backdrop(backdropSky.rgb, backdropFog, backdropGlow), worldRay);
    }
    Moment now = Moment(moment.x, moment.y, moment.z);
    return paintLayers(color, shownLayers, now, worldRay, stillRay, sheet) * (1.0 - horizonFog(worldRay));
}

void main() {
    if (isSun == 0) {
        fragColor = textureLod(Sampler0, texCoord0, 0.0) * ColorModulator;
        if (fragColor.a == 0.0) {
            discard;
        }
        return;
    }
#if SKY_ON
    fragColor = vec4(skylight() + (SKY_SHOW_SUN != 0 ? sunlight() : vec3(0.0)), 1.0);
#else
    fragColor = vec4(sunlight(), 1.0);
#endif
}
