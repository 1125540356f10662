// The preview never draws improved transparency, so the `oit` files only declare what the game's do.

#ifdef OIT
#include <minecraft:oit_common.glsl>
#if defined(OIT_ACCUMULATE) || defined(OIT_TRANSMITTANCE)
#include <minecraft:oit_depth_sample.glsl>
#endif
#ifdef OIT_DEPTH_BOUNDS
#include <minecraft:oit_depth_bounds.glsl>
#elif defined(OIT_TRANSMITTANCE)
#include <minecraft:oit_add_transmittance.glsl>
#else
#include <minecraft:oit_sample.glsl>
#endif
#endif

void executeAlphaOnlyPhase(float depth, float cover) {
#if defined(OIT_DEPTH_BOUNDS) && !defined(OIT_ADDITIVE)
    calculateDepthBounds(depth, cover);
#elif defined(OIT_TRANSMITTANCE) && !defined(OIT_ADDITIVE)
    addTransmittance(cover);
#endif
}
