void stand_in_draw() {
    float level = float(MipMapLevel);
    fragColor = textureLod(CurrentSprite, texCoord0, level);
    fragColor += fAnimationProgress * (textureLod(NextSprite, texCoord0, level) - fragColor);
}
