// How a layer looks at one moment: how strong it is, and how it is turned.

struct SwMoment {
    float tick;
    float sunAngle;
    float rain;
    float daylight;
};

float sw_fadeWeight(vec4 fade, float tick) {
    if (fade.x < 0.0) {
        return 1.0;
    }
    float age = mod(tick - fade.x, SW_DAY);
    if (age >= fade.w) {
        return 0.0;
    }
    if (age < fade.y) {
        return age / max(fade.y, 1.0);
    }
    return age <= fade.z ? 1.0 : (fade.w - age) / max(fade.w - fade.z, 1.0);
}

float sw_layerWeight(SwLayer layer, SwMoment now) {
    float inWeather = layer.weather.x + (layer.weather.y - layer.weather.x) * now.rain;
    return sw_fadeWeight(layer.fade, now.tick) * inWeather;
}

float sw_spinAngle(SwLayer layer, SwMoment now) {
    if (layer.pace == SW_WITH_SUN) {
        return now.sunAngle;
    }
    float ofDay = fract((now.tick - (layer.pace == SW_EASED ? SW_NOON : 0.0)) / SW_DAY);
    float days = layer.pace == SW_EASED ? sw_cosineEase(ofDay) : ofDay;
    if (ofDay >= layer.restart) {
        days -= 1.0;
    }
    return 2.0 * SW_PI * fract(layer.spin.w * days);
}

// Where a ray falls on the layer's picture, and the layer's weight. `stillRay` is where the ray
// falls on a layer that has no spin.
vec4 sw_lookOf(SwLayer layer, SwMoment now, vec3 worldRay, vec3 stillRay) {
    vec3 direction = stillRay;
    if (layer.pace != SW_STILL) {
        direction = sw_amongPictures(sw_turn(worldRay, layer.spin.xyz, -sw_spinAngle(layer, now)));
    }
    if (layer.pose.w != 0.0) {
        direction = sw_turn(direction, layer.pose.xyz, -layer.pose.w);
    }
    return vec4(direction, sw_layerWeight(layer, now));
}
