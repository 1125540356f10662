layout(location = 0) in vec2 texCoord0;

layout(location = 0) out vec4 fragColor;

void {{main}}({{parameters}}) {
    vec4 texel = {{texel}};
    fragColor = texel * {{modulator}};
    if (texel.a == 0.0) {
        discard;
    }
}
