#version 330
#extension GL_ARB_separate_shader_objects : require

#include <minecraft:dynamictransforms.glsl>
#include <minecraft:skybox_config.glsl>
#include <skywright:view.glsl>
#include <skywright:clock.glsl>
#include <skywright:layer.glsl>
#include <skywright:end.glsl>

uniform sampler2D Sampler0;

#include <skywright:paint.glsl>

layout(location = 0) in vec2 texCoord0;
layout(location = 1) in vec4 vertexColor;
layout(location = 2) flat in int isEndSky;
layout(location = 3) in vec3 worldRay;
layout(location = 4) in vec3 stillRay;
layout(location = 5) flat in vec3 moment;
layout(location = 6) flat in uvec2 shownLayers;

layout(location = 0) out vec4 fragColor;

// The sheet has taken the place of the End's own texture, so its fog lies beneath the layers.
const vec3 END_FOG = vec3(24.0, 19.0, 24.0) / 255.0;

void main() {
    vec4 tinted = texture(Sampler0, texCoord0) * vertexColor;
    // A texture of another size belongs to a pack above this one, and is shown as it meant.
    if (isEndSky != 0 && textureSize(Sampler0, 0) == SHEET_SIZE) {
        Moment now = Moment(moment.x, moment.y, moment.z);
        fragColor = vec4(paintLayers(END_FOG, shownLayers, now, worldRay, stillRay, ivec2(0)), 1.0);
    } else if (tinted.a == 0.0) {
        discard;
    } else {
        fragColor = tinted * ColorModulator;
    }
}
