layout(location = 0) in vec2 texCoord0;

layout(location = 0) out vec4 fragColor;

void {{main}}() {
    vec4 texel = texture(Sampler0, texCoord0);
    fragColor = texel * ColorModulator;
    if (texel.a == 0.0) {
        discard;
    }
}
