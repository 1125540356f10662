// What these releases of the game give the sky's shaders.

// Where the camera's turn and the sun's turn are while the sun is drawn.
#define SW_IN_ONE_MATRIX 0        // Both are in ModelViewMat.
#define SW_IN_WORLD 1             // The sun's is in its vertices, and the camera's in ModelViewMat.
#define SW_IN_VIEW_WITH_INVERSE 2 // Both are in its vertices, and IViewRotMat undoes the camera's.
#define SW_IN_VIEW 3              // Both are in its vertices, and nothing else holds either.
#define SW_SUN_SPACE {{sun_space}}

// Whether the time of day has to be guessed when a player faces exactly east, west, up or down.
#define SW_HAS_BLIND_POSES (SW_SUN_SPACE == SW_IN_ONE_MATRIX || SW_SUN_SPACE == SW_IN_VIEW)

// With timelines the sun glides along a Bezier curve. Before, it steps from tick to tick on a cosine.
#define SW_HAS_TIMELINES {{has_timelines}}

// Whether the discs and the stars share one shader, whose fog is a smooth step from FogStart to FogEnd.
#define SW_HAS_LOOSE_UNIFORMS {{has_loose_uniforms}}

// Whether shaders are told the world's age, and how high the player is.
#define SW_KNOWS_AGE {{knows_age}}
#define SW_KNOWS_HEIGHT {{knows_height}}

// In the sun's draw: 1 in clear weather, and 0 in rain.
#define SW_DRYNESS {{dryness}}

// Vulkan refuses a sun that reads the fog.
#ifdef VULKAN
#define SW_SUN_SEES_FOG 0
#else
#define SW_SUN_SEES_FOG {{sun_sees_fog}}
#endif
