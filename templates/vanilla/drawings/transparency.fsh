#define STAND_IN_COLOR(layer) textureLod(layer, texCoord, 0.0)
#if BEFORE_26_2
#define STAND_IN_DISTANCE(layer) STAND_IN_COLOR(layer).r
#else
#define STAND_IN_DISTANCE(layer) -STAND_IN_COLOR(layer).r
#endif

// Lays six premultiplied layers over one another, the farthest first.
void stand_in_draw() {
    vec4 colors[6] = vec4[6](vec4(STAND_IN_COLOR(MainSampler).rgb, 1.0), STAND_IN_COLOR(TranslucentSampler),
        STAND_IN_COLOR(ItemEntitySampler), STAND_IN_COLOR(ParticlesSampler),
        STAND_IN_COLOR(WeatherSampler), STAND_IN_COLOR(CloudsSampler));
    float distances[6] = float[6](STAND_IN_DISTANCE(MainDepthSampler), STAND_IN_DISTANCE(TranslucentDepthSampler),
        STAND_IN_DISTANCE(ItemEntityDepthSampler), STAND_IN_DISTANCE(ParticlesDepthSampler),
        STAND_IN_DISTANCE(WeatherDepthSampler), STAND_IN_DISTANCE(CloudsDepthSampler));
    vec3 seen = vec3(0.0);
    for (int laid = 0; laid < 6; laid++) {
        int farthest = 0;
        for (int layer = 1; layer < 6; layer++) {
            if (distances[layer] > distances[farthest]) farthest = layer;
        }
        if (colors[farthest].a > 0.0) seen += colors[farthest].rgb - colors[farthest].a * seen;
        distances[farthest] = -2.0;
    }
    fragColor = vec4(seen, 1.0);
}
