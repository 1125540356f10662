// The layers, lowest first. layer.glsl says what each value means.

SwLayer sw_layerAt(int index) {
    SwLayer layer;
{{layers}}    return layer;
}

bool sw_showsAtHeight(int index, float height) {
{{heights}}    return true;
}
