void stand_in_draw() {
#ifdef USES_sampleStep
    vec2 stride = sampleStep;
#else
    vec2 stride = BlurDir / InSize;
#endif
#if NAMED_outline
    float reach = 2.0;
#else
    float reach = Radius < 0.5 ? float(MenuBlurRadius) : round(Radius);
#endif
    // The sampler is linear, so a sample between two texels counts both.
    vec4 sum = 0.5 * textureLod(InSampler, texCoord + reach * stride, 0.0);
    for (int pair = 0; pair < int(reach); pair++) {
        sum += textureLod(InSampler, texCoord + (2.0 * float(pair) + 0.5 - reach) * stride, 0.0);
    }
    fragColor = sum / (reach + 0.5);
#if NAMED_outline
    fragColor.a = sum.a;
#endif
}
