// Which stars lie behind a solid sun or moon. The game draws the stars last, and with no texture, so
// each outline is written here as 32 rows of 32 bits.

// The stars turn with the sun: among them it is always straight up, and the moon straight down.
bool sw_isBehindBody(vec3 star) {
    float halfSize = star.y > 0.0 ? 30.0 * SKY_SUN_SIZE : 20.0 * SKY_MOON_SIZE;
    vec2 point = 100.0 * vec2(star.y > 0.0 ? star.x : -star.x, star.z);
    float reach = halfSize * abs(star.y);
    if (max(abs(point.x), abs(point.y)) >= reach) {
        return false;
    }
    ivec2 cell = min(ivec2(16.0 * point / reach + 16.0), 31);
    uint row = 0u;
#if SW_HAS_SOLID_SUN
    uint sunRows[32] = uint[32]({{sun_rows}});
    row = star.y > 0.0 ? sunRows[cell.y] : row;
#endif
#if SW_HAS_SOLID_MOON
    uint moonRows[32] = uint[32]({{moon_rows}});
    row = star.y < 0.0 ? moonRows[cell.y] : row;
#endif
    return ((row >> uint(cell.x)) & 1u) != 0u;
}
