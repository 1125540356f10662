#version 330
#extension GL_ARB_separate_shader_objects : require

#include <warm_light:values.glsl>
#include <warm_light:light.glsl>

layout(location = 0) in vec2 texCoord;
layout(location = 0) out vec4 fragColor;

void main() {
    fragColor = vec4(lightAt(texCoord), 1.0);
}
