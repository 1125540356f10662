float toTransmittance(float absorbed) {
    return exp(-clamp(absorbed, 0.0, 9.21));
}
