uniform sampler2D Coeff0;
uniform sampler2D Coeff1;

float sampleAbsorbance(float terms[OIT_COEFF_COUNT], float depth, float share) { return share; }
float sampleTransmittance(ivec2 pixel, float depth, float share) { return toTransmittance(toAbsorbance(share)); }

#ifdef OIT_ACCUMULATE
vec4 sampleColorForAccumulation(vec4 surface) { return surface * normalizeDepth(surface.a); }
#endif
