//! Seeded randomness by place, which is the same whichever chunk asks.

use glam::{FloatExt, IVec2, Vec2};

/// From 0 up to 1.
pub fn random(place: IVec2, seed: u32) -> f32 {
    let mut bits = (place.x as u32).wrapping_mul(0x9E37_79B1) ^ seed.wrapping_mul(0x632B_E5AB);
    bits = (bits ^ bits >> 15).wrapping_add(place.y as u32).wrapping_mul(0x85EB_CA6B);
    bits = (bits ^ bits >> 13).wrapping_mul(0xC2B2_AE35);
    ((bits ^ bits >> 16) >> 8) as f32 / (1 << 24) as f32
}

/// From -1 to 1, and smooth over distances below 1.
pub fn smooth(point: Vec2, seed: u32) -> f32 {
    let (corner, along) = (point.floor().as_ivec2(), point - point.floor());
    let eased = along * along * (3.0 - 2.0 * along);
    let row = |z| {
        random(corner + IVec2::new(0, z), seed)
            .lerp(random(corner + IVec2::new(1, z), seed), eased.x)
    };
    row(0).lerp(row(1), eased.y) * 2.0 - 1.0
}
