// What was settled when the pack was built. Settings to change are in skybox_config.glsl.

#define SKY_ON (SUN_MODE != 0 && {{has_sheet_digit}})

// A pack that was built as mode 0 leaves the sun's sprite alone, and holds no pictures.
const bool HAS_SHEET = {{has_sheet}};
const ivec2 SUN_CORNER = {{sun_corner}};
const ivec2 SUN_SIZE = {{sun_size}};

// Layers that only add to the game's sky leave it in place. Any others need it out of the way,
// and a copy of it beneath them unless they cover it at all times.
const bool SKY_HIDES_GAME_SKY = {{hides_game_sky}} || SKY_DEBUG_AXES != 0;
const bool BLENDS_WITH_GAME_SKY = {{blends_with_game_sky}};

// Whether this release lets the sun's shaders read the fog.
const bool SUN_SEES_FOG = {{sun_sees_fog}};
