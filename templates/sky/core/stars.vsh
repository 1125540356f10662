#version 330
#extension GL_ARB_separate_shader_objects : require

// Hides the stars. Delete this file, in every overlay too, to have them back.

#include <minecraft:dynamictransforms.glsl>
#include <minecraft:projection.glsl>
#include <minecraft:skybox_config.glsl>
#include <skywright:view.glsl>

layout(location = 0) in vec3 Position;

void main() {
    gl_Position = SUN_MODE == 0 ? ProjMat * ModelViewMat * vec4(Position, 1.0) : NOWHERE;
}
