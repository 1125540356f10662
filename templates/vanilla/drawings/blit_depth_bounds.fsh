void stand_in_draw() {
    fragColor = subpassLoad(DepthBoundsSampler).xyzw;
}
