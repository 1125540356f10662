// One eye: clear inside `Vignette`, and fading to the blurred picture at the edges of `Scissor`.
void stand_in_draw() {
    vec4 shares = clamp((scaledCoord.xyxy - Scissor) / (Vignette - Scissor), 0.0, 1.0);
    float clarity = shares.x * shares.y * shares.z * shares.w;
    vec3 blurred = textureLod(BlurSampler, texCoord, 0.0).rgb;
    fragColor = vec4(mix(blurred, textureLod(InSampler, scaledCoord, 0.0).rgb, clarity), 1.0);
}
