// The preview never turns on this filter, so it only has to compile.
vec4 sampleRGSS(sampler2D picture, vec2 at, vec2 texel) {
    return sampleNearest(picture, at, texel);
}
