void stand_in_draw() {
    fragColor = textureLod(Sprite, texCoord0, float(MipMapLevel));
}
