#version 330

#moj_import <brighter_light:values.glsl>
#moj_import <brighter_light:light.glsl>

in vec2 texCoord;
out vec4 fragColor;

void main() {
    fragColor = vec4(lightAt(texCoord), 1.0);
}
