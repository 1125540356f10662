// The sky's settings. Change a value, save, and press F3+T in the game.
// Keep the decimal point in values that have one. `skywright check` tells if an edit broke the pack.

// 0: the game's own sky. 1: the sky turns with the sun. 2: the sky stands still.
#define SUN_MODE {{mode}}

// Mode 2 holds the sky as mode 1 shows it at this tick. 6000.0 is noon, when the pictures are upright.
#define SKY_FIXED_TIME {{fixed_time}}

// Where the front picture faces, in degrees: 0.0 north, 90.0 east, 180.0 south, 270.0 west.
#define SKY_HEADING {{heading}}

// Tilts the sky clockwise about the middle of the front picture, in degrees.
#define SKY_ROLL {{roll}}

// 1 lets the sky follow the daylight: one that never fades darkens at night, and a day and night
// pair glows at sunset. 0 shows the pictures as they are.
#define SKY_DAYLIGHT {{daylight}}

// 1 shows the sun, the moon or the stars, and 0 hides them.
#define SKY_SHOW_SUN {{show_sun}}
#define SKY_SHOW_MOON {{show_moon}}
#define SKY_SHOW_STARS {{show_stars}}

// The sun's and the moon's sizes, as multiples of the game's.
#define SKY_SUN_SIZE {{sun_scale}}
#define SKY_MOON_SIZE {{moon_scale}}

// How far rain greys and dims the pictures: 1.0 as far as the game's own sky, 0.0 not at all.
#define SKY_RAIN_GREY {{rain_grey}}

// The sky fades into the game's fog from this many degrees above the horizon. 0.0 turns that off.
#define SKY_HORIZON_FOG {{horizon_fog}}

// 1 lets underwater fog hide the sky, as far as the release allows. 0 keeps the sky clear.
#define SKY_MURK {{under_water}}

// If your world's time is frozen, the tick that it is frozen at. It is the first guess at the time
// of day when a player faces due east or west, or looks straight up or down.
#define SKY_FROZEN_TIME {{frozen_time}}

// How the shaders work out the time of day.
//   ANCHOR_CAMERA  from the sun and the camera. /time set, sleep and frozen time do no harm.
//   ANCHOR_CLOCK   from the world's age. Right only while the day keeps step with it.
//   ANCHOR_PINNED  like the camera, but takes SKY_FROZEN_TIME wherever it fits. For a sun that never moves.
#define ANCHOR_CAMERA 0
#define ANCHOR_CLOCK 1
#define ANCHOR_PINNED 2
#define SKY_ANCHOR {{anchor}}

// For ANCHOR_CLOCK: days that pass per day of the world's age (0.0 for frozen time), the way that
// the sun turns (1.0 or -1.0), and the axis that it turns about (east, up, south).
#define SKY_CLOCK_RATE {{clock_rate}}
#define SKY_CLOCK_DIRECTION {{clock_direction}}
#define SKY_CLOCK_AXIS {{clock_axis}}

// 1 paints directions in place of the pictures: red grows eastwards, green upwards, blue southwards.
#define SKY_DEBUG_AXES {{debug_axes}}
