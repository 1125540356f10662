layout(location = 0) in vec2 texCoord0;
layout(location = 1) in vec4 vertexColor;

layout(location = 0) out vec4 fragColor;

void {{main}}({{parameters}}) {
    vec4 tinted = {{texel}} * vertexColor;
    fragColor = tinted * {{modulator}};
    if (tinted.a {{is_clear}}) {
        discard;
    }
}
