// Whether underwater fog should hide the sky.

bool sw_isUnderWater() {
#if !SW_SEES_FOG
    return false;
#elif SW_HAS_LOOSE_UNIFORMS
    // Only under water does the sky's fog start behind the camera (FogRenderer.setupFog).
    return SKY_MURK != 0 && FogStart < 0.0;
#else
    // Only under water does the sky's fog end exactly where all other fog does (WaterFogEnvironment).
    return SKY_MURK != 0 && FogSkyEnd == FogEnvironmentalEnd;
#endif
}
