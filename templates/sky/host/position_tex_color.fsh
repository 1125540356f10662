layout(location = 0) in vec2 texCoord0;
layout(location = 1) in vec4 vertexColor;

layout(location = 0) out vec4 fragColor;

void {{main}}() {
    vec4 tinted = texture(Sampler0, texCoord0) * vertexColor;
    fragColor = tinted * ColorModulator;
    if (tinted.a {{is_clear}}) {
        discard;
    }
}
