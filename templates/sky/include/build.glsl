// Facts about this sky, written when the pack was built. Do not change them: the settings that you
// can change are in minecraft/shaders/include/skybox_config.glsl.

// The Overworld's layers come first in the table of layers, and the End's follow them.
#define SW_SKY_LAYERS {{sky_layers}}
#define SW_END_LAYERS {{end_layers}}

// Whether the Overworld has just one picture, which always shows. That takes a shortcut.
#define SW_IS_ONE_PICTURE {{is_one_picture}}

// Whether any layer is written in GLSL, and is not a picture.
#define SW_HAS_FUNCTIONS {{has_functions}}

// Whether any layer is animated, and whether any fades from frame to frame.
#define SW_HAS_ANIMATIONS {{has_animations}}
#define SW_HAS_CROSS_FADES {{has_cross_fades}}

// The most layers that show at once. How each is turned and faded, its "look", is worked out at the
// screen's corners. If there are too many for that, this is 0, and each pixel works them out.
#define SW_LOOKS {{looks}}

// Layers that only add to the game's sky leave it in place. Any others need it out of the way,
// and a copy of it beneath them, the "backdrop", unless they cover it at all times.
#define SW_HIDES_GAME_SKY (SUN_MODE != 0 && ({{hides_game_sky}} != 0 || SKY_DEBUG_AXES != 0))
#define SW_HAS_BACKDROP {{has_backdrop}}

// Whether the sun and the moon hide what is behind them.
#define SW_HAS_SOLID_SUN ({{has_solid_sun}} && SKY_SHOW_SUN != 0)
#define SW_HAS_SOLID_MOON ({{has_solid_moon}} && SKY_SHOW_MOON != 0)

// Whether the sky darkens at night, and whether it glows at sunrise and sunset.
#define SW_DARKENS ({{darkens}} && SKY_DAYLIGHT != 0)
#define SW_GLOWS ({{glows}} && SKY_DAYLIGHT != 0)

// Whether the sky at midnight is so bright that water's blue would turn it magenta.
#define SW_IS_BRIGHT_AT_NIGHT ({{is_bright_at_night}} && !SW_DARKENS)

// Whether our data pack colours the fog. The fog then says nothing about the time of day.
#define SW_HAS_OWN_FOG {{has_own_fog}}

// The textures that hold the pictures. The Overworld's also holds a picture of the sun. Beside
// that lie the outline of a solid moon, and a texel by which the shaders know the sheet.
const ivec2 SW_SKY_SHEET = {{sky_sheet}};
const ivec2 SW_END_SHEET = {{end_sheet}};
const ivec2 SW_SUN_CORNER = {{sun_corner}};
const ivec2 SW_SUN_SIZE = {{sun_size}};
const ivec2 SW_MOON_SIZE = {{moon_size}};
const ivec2 SW_MARK_PLACE = {{mark_place}};
const vec3 SW_MARK_COLOR = {{mark_color}};
