// What the game tells shaders about the world, or a fixed value if this release does not tell it.

// In ticks, within one day. /time and sleep leave it alone.
float sw_worldAge() {
#if SW_KNOWS_AGE
    return GameTime * SW_DAY;
#else
    return SKY_FROZEN_TIME;
#endif
}

// The block that the player's feet are in.
float sw_feetHeight() {
#if SW_KNOWS_HEIGHT
    return floor(float(CameraBlockPos.y) - CameraOffset.y - 1.62 + 1e-3);
#else
    return {{assumed_height}};
#endif
}
