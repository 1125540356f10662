void stand_in_draw() {
    fragColor = texture(Sampler0, texCoord0);
    if (vertexColor.a > fragColor.a) discard;
}
