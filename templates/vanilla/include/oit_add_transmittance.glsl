layout(location = 0) out vec4 coeff[OIT_COEFF_ATTACHMENT_COUNT];

void addTransmittance(float share) { coeff[0] = vec4(toAbsorbance(share) * normalizeDepth(share)); }
