void stand_in_draw() {
#ifndef USES_oneTexel
    vec2 oneTexel = 1.0 / InSize;
#endif
    vec4 middle = textureLod(InSampler, texCoord, 0.0);
    vec4 sum = vec4(middle.a * middle.rgb, 0.0);
    vec2 towards = vec2(1.0, 0.0);
    for (int side = 0; side < 4; side++) {
        vec4 beside = textureLod(InSampler, texCoord + towards * oneTexel, 0.0);
        sum += vec4(beside.a * beside.rgb, abs(beside.a - middle.a));
        towards = vec2(-towards.y, towards.x);
    }
    fragColor = vec4(sum.rgb / 5.0, min(sum.a, 1.0));
}
