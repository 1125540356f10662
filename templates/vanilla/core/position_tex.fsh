void draw() {
    vec4 texel = texture(Sampler0, texCoord0);
    fragColor = texel * ColorModulator;
    if (texel.a == 0.0) discard;
}
