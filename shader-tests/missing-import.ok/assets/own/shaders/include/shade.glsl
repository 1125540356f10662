#define SHADE GameTime
