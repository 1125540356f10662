#include <minecraft:projection.glsl>

const float OIT_FULLY_OPAQUE_ALPHA = 0.99;
const float OIT_FULLY_OPAQUE_TOTAL_TRANSMITTANCE = 0.02;
const int OIT_NUMBER_OF_DEPTH_BINS = OIT_COEFF_COUNT;

float deviceToLinearDepth(float depth) { return depth * ProjMat[3][2]; }
float toAbsorbance(float share) { return share; }
float toTransmittance(float share) { return share; }
