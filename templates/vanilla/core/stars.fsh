void draw() {
    fragColor = ColorModulator;
}
