#version 150

uniform float GameTime;

out vec4 fragColor;

void main() {
    fragColor = vec4(GameTime);
}
