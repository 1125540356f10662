void draw() {
    fragColor = vertexColor * ColorModulator;
    if (vertexColor.a == 0.0) discard;
}
