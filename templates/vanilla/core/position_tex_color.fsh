void draw() {
    vec4 tinted = vertexColor * texture(Sampler0, texCoord0);
    fragColor = tinted * ColorModulator;
    if (tinted.a == 0.0) discard;
}
