#version 330
#extension GL_ARB_separate_shader_objects : require

// The sun's draw paints the sky, but can only add to the screen. So the sky's disc is stretched to
// clear the screen beforehand, and the dark disc, which would cover the lower half, is put away.

#include <minecraft:dynamictransforms.glsl>
#include <minecraft:fog.glsl>
#include <minecraft:projection.glsl>
#include <minecraft:skybox_config.glsl>
#include <skywright:build.glsl>
#include <skywright:murk.glsl>
#include <skywright:view.glsl>

layout(location = 0) in vec3 Position;

layout(location = 0) out vec2 fogDistances;
layout(location = 1) out vec3 worldRay;
layout(location = 2) flat out int isStretched;

void main() {
    gl_Position = ProjMat * ModelViewMat * vec4(Position, 1.0);
    fogDistances = vec2(fog_spherical_distance(Position), fog_cylindrical_distance(Position));
    worldRay = UP;
    isStretched = 0;

#if SKY_ON
    if (SUN_SEES_FOG && inMurk()) {
        return;
    }
    if (Position.y < 0.0) {
        gl_Position = NOWHERE;
    } else if (SKY_HIDES_GAME_SKY) {
        // An octagon of radius 2 reaches past the screen's corners.
        vec2 point = Position.xz / 256.0;
        gl_Position = onScreen(point);
        worldRay = viewRay(ProjMat, point) * mat3(ModelViewMat);
        isStretched = 1;
    }
#endif
}
