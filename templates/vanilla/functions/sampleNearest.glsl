// Sharp texels from a linear sampler: only the last pixel's width of each is blended.
vec4 sampleNearest(sampler2D picture, vec2 at, vec2 texel, vec2 right, vec2 up, vec2 footprint) {
    vec2 border = round(at / texel) * texel;
    vec2 past = clamp((at - border) / max(footprint, 1e-9), -0.5, 0.5);
    return textureGrad(picture, border + past * texel, right, up);
}

vec4 sampleNearest(sampler2D picture, vec2 at, vec2 texel) {
    vec2 right = dFdx(at);
    vec2 up = dFdy(at);
    return sampleNearest(picture, at, texel, right, up, sqrt(right * right + up * up));
}
