#version 150

// Written for 1.21.8 alone, so that `skywright port` has something to do.

#moj_import <minecraft:dynamictransforms.glsl>
#moj_import <minecraft:globals.glsl>

uniform sampler2D Sampler0;

in vec4 vertexColor;
in vec2 texCoord0;

out vec4 fragColor;

// GameTime goes from 0 to 1 in twenty minutes.
const float TURNS_IN_TWENTY_MINUTES = 400.0;
const float RAINBOWS_ACROSS_THE_SCREEN = 3.0;

// Shadows and the light change the text's colour, so there is no exact value to test for.
bool is_purple(vec3 color) {
    return color.g == 0.0 && color.r > 0.0 && color.b > 0.0;
}

vec3 rainbow(float turns) {
    return 0.6 + 0.4 * cos(6.2832 * (turns + vec3(0.0, 0.33, 0.67)));
}

void main() {
    vec4 ink = vertexColor;
    if (is_purple(ink.rgb)) {
        float across = gl_FragCoord.x / ScreenSize.x;
        ink.rgb = ink.r * rainbow(across * RAINBOWS_ACROSS_THE_SCREEN - GameTime * TURNS_IN_TWENTY_MINUTES);
    }
    fragColor = ink * ColorModulator * texture(Sampler0, texCoord0);
    if (fragColor.a < 0.1) {
        discard;
    }
}
