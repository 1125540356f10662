// Specks in layers that drift over the screen. Their colours and paths are our own.
void stand_in_draw() {
    vec2 onScreen = texProj0.xy / texProj0.w;
    vec3 glow = 0.1 * texture(Sampler0, onScreen).rgb;
    for (int layer = 0; layer < PORTAL_LAYERS; layer++) {
        float nearness = float(layer) / 16.0;
        vec2 turned = mat2_rotate_z(2.4 * float(layer)) * onScreen;
        vec2 drifted = turned * (4.0 - 3.0 * nearness) + vec2(nearness, GameTime * float(layer + 2));
        glow += texture(Sampler1, drifted).rgb * mix(vec3(0.02, 0.1, 0.1), vec3(0.15, 0.3, 0.4), nearness);
    }
    stand_in_finish(vec4(glow, 1.0));
}
