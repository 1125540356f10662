// The sky's settings. Change a value, save, and press F3+T in the game.
// Keep the decimal point in values that have one. `skywright check` tells if an edit broke the pack.

// 0 shows the game's own sky. With 1 your sky turns with the sun, and with 2 it stands still.
#define SUN_MODE {{mode}}

// With mode 2, the sky is turned to where mode 1 would have it at this time of day, in ticks.
// 6000.0 is noon, when the pictures are upright.
#define SKY_FIXED_TIME {{fixed_time}}

// Where the front picture faces, in degrees: 0.0 north, 90.0 east, 180.0 south, 270.0 west.
#define SKY_HEADING {{heading}}

// Tilts the sky clockwise about the middle of the front picture, in degrees.
#define SKY_ROLL {{roll}}

// With 1, a sky that has no night picture gets darker at night, and one with a day and a night
// picture glows at sunset. With 0, the pictures show as they are.
#define SKY_DAYLIGHT {{daylight}}

// 1 shows the sun, the moon or the stars, and 0 hides them.
#define SKY_SHOW_SUN {{show_sun}}
#define SKY_SHOW_MOON {{show_moon}}
#define SKY_SHOW_STARS {{show_stars}}

// How big the sun and the moon are. 1.0 is the usual size, and 2.0 is twice as wide.
#define SKY_SUN_SIZE {{sun_scale}}
#define SKY_MOON_SIZE {{moon_scale}}

// How grey and dark the pictures turn in rain: 1.0 as much as the game's own sky, 0.0 not at all.
#define SKY_RAIN_GREY {{rain_grey}}

// The sky fades into the game's fog, starting this many degrees above the horizon. 0.0 turns that off.
#define SKY_HORIZON_FOG {{horizon_fog}}

// 1 lets underwater fog hide the sky, in the releases that allow it. 0 keeps the sky clear.
#define SKY_MURK {{under_water}}

// If your world's time is frozen, put the tick that it is frozen at here. The shaders have to guess
// the time of day when a player faces exactly east, west, up or down, and this helps them.
#define SKY_FROZEN_TIME {{frozen_time}}

// How the shaders work out the time of day.
//   ANCHOR_CAMERA  from the sun and the camera. /time set, sleep and frozen time do no harm.
//   ANCHOR_CLOCK   from the world's age. It goes wrong after sleep or /time set.
//   ANCHOR_PINNED  like the camera, but it takes SKY_FROZEN_TIME wherever that fits. Use it if the
//                  sun never moves.
#define ANCHOR_CAMERA 0
#define ANCHOR_CLOCK 1
#define ANCHOR_PINNED 2
#define SKY_ANCHOR {{anchor}}

// Only for ANCHOR_CLOCK: how fast the day runs (1.0 is usual, and 0.0 is frozen), which way the sun
// turns (1.0 or -1.0), and the axis that it turns about (east, up, south).
#define SKY_CLOCK_RATE {{clock_rate}}
#define SKY_CLOCK_DIRECTION {{clock_direction}}
#define SKY_CLOCK_AXIS {{clock_axis}}

// 1 paints directions in place of the pictures: red grows eastwards, green upwards, blue southwards.
#define SKY_DEBUG_AXES {{debug_axes}}
