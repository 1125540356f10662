// Whether the murk should hide the sky. Needs the game's fog.

// Only under water does the sky's fog end exactly where all other fog does.
bool inMurk() {
    return SKY_MURK != 0 && FogSkyEnd == FogEnvironmentalEnd;
}
