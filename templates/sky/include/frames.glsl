// Which frame each animated layer has reached. Times are in milliseconds.

// An animation plays a whole number of `loops` in 24000 ticks, so it does not jump when the clock
// starts again. The nudge keeps rounding from putting a whole tick in the frame before.
float sw_timeInLoop(float tick, float loops, float duration) {
    return fract((tick + 0.01) / SW_DAY * loops) * duration;
}

// How many have passed of `count` frames that follow one another from `start`.
float sw_framesPassed(float time, float start, float count, float each) {
    return clamp((time - start) / each, 0.0, count);
}

// Its fraction is how far the frame has run. Where shaders are not told the world's age, the time
// of day takes its place.
float sw_frameOf(int index, float age, SwMoment now) {
    float tick = SW_KNOWS_AGE != 0 ? age : now.tick;
    float frame = 0.0;
{{frames}}    return frame;
}
