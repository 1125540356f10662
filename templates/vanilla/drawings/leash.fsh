void stand_in_draw() {
    stand_in_finish(vertexColor);
}
