void stand_in_draw() {
    fragColor = ColorModulator;
}
