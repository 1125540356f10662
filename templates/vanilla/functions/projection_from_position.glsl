vec4 projection_from_position(vec4 clip) {
    return vec4((clip.xy + clip.w) / 2.0, clip.zw);
}
