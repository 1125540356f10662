#version 330
#extension GL_ARB_separate_shader_objects : require

// Tells the End's sky from the interface, which shares this shader.

#include <minecraft:dynamictransforms.glsl>
#include <minecraft:globals.glsl>
#include <minecraft:projection.glsl>
#include <minecraft:skybox_config.glsl>
#include <skywright:view.glsl>
#include <skywright:clock.glsl>
#include <skywright:layer.glsl>
#include <skywright:end.glsl>
#include <skywright:choose.glsl>

layout(location = 0) in vec3 Position;
layout(location = 1) in vec2 UV0;
layout(location = 2) in vec4 Color;

layout(location = 0) out vec2 texCoord0;
layout(location = 1) out vec4 vertexColor;
layout(location = 2) flat out int isEndSky;
layout(location = 3) out vec3 worldRay;
layout(location = 4) out vec3 stillRay;
layout(location = 5) flat out vec3 moment;
layout(location = 6) flat out uvec2 shownLayers;

// The End's sky is a dark grey cube about the camera, and the interface has no perspective.
bool isEndSkyCorner() {
    return ProjMat[2][3] != 0.0
        && all(lessThan(abs(abs(Position) - 100.0), vec3(0.01)))
        && all(lessThan(abs(Color * 255.0 - vec4(40.0, 40.0, 40.0, 255.0)), vec4(0.5)));
}

void main() {
    gl_Position = ProjMat * ModelViewMat * vec4(Position, 1.0);
    texCoord0 = UV0;
    vertexColor = Color;
    isEndSky = int(isEndSkyCorner());
    worldRay = Position;
    stillRay = Position;
    moment = vec3(0.0);
    shownLayers = uvec2(0u);

    if (isEndSky != 0) {
        // Leaving out the projection's shift keeps the sky still while the player walks.
        vec3 corner = (ProjMat * vec4(mat3(ModelViewMat) * Position, 0.0)).xyw;
        gl_Position = vec4(corner.xy, 0.5 * corner.z, corner.z);
        stillRay = amongPictures(Position);

        // The End has no sun to tell the hour by, so the world's age stands in for it.
        Moment now = Moment(GameTime * DAY, sunAngleAt(GameTime * DAY), 0.0);
        moment = vec3(now.tick, now.sunAngle, now.rain);
        bool covered;
        shownLayers = chooseLayers(now, covered);
    }
}
