float toAbsorbance(float showing) {
    return -log(clamp(showing, exp(-4.0), 1.0));
}
