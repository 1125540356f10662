// é
vec4 tint() {
    return ColourModulator;
}
