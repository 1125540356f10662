void stand_in_draw() {
    stand_in_finish(ColorModulator * vertexColor);
}
