//! Our own pictures, which stand in for the game's when its jar is not at hand.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use image::{Rgb, RgbImage, imageops};

use super::JavaRandom;
use super::day::MOON_PHASES;

/// The picture for one of [`vanilla_sprites`](super::vanilla_sprites).
pub fn stand_in_sprite(id: &str) -> RgbImage {
    let phase = MOON_PHASES.iter().position(|&phase| id.strip_prefix("moon/") == Some(phase));
    match (id, phase) {
        (_, Some(phase)) => moon(phase),
        ("sun", _) => stand_in_sun(),
        ("end_flash", _) => end_flash(),
        _ => {
            paint(16, |at| if at.x * at.y < 0.0 { Vec3::new(0.97, 0.0, 0.97) } else { Vec3::ZERO })
        }
    }
}

/// A square sun in a warm halo, opaque on black.
pub fn stand_in_sun() -> RgbImage {
    paint(32, |at| match at.abs().max_element() {
        ..3.0 => Vec3::new(1.0, 1.0, 0.88),
        ..4.0 => Vec3::new(1.0, 0.95, 0.6),
        ..5.0 => Vec3::new(0.95, 0.7, 0.25),
        _ => Vec3::new(0.75, 0.48, 0.12) * halo(at, 15.5),
    })
}

/// The eight moons in two rows of four, as one texture holds them up to 1.21.10.
pub fn stand_in_moon_phases() -> RgbImage {
    let mut sheet = RgbImage::new(128, 64);
    for phase in 0..MOON_PHASES.len() {
        let (column, row) = (phase as i64 % 4, phase as i64 / 4);
        imageops::replace(&mut sheet, &moon(phase), 32 * column, 32 * row);
    }
    sheet
}

/// A grainy mauve tile, which the game darkens to a sixth.
pub fn stand_in_end_sky() -> RgbImage {
    let mut random = JavaRandom::new(9);
    paint(128, |_| Vec3::new(0.62, 0.48, 0.8) * (0.4 + 0.8 * random.float() * random.float()))
}

fn moon(phase: usize) -> RgbImage {
    const RADIUS: f32 = 6.0;
    const SEAS: [(Vec2, f32); 3] =
        [(Vec2::new(-2.0, -2.0), 2.0), (Vec2::new(2.5, 0.5), 1.5), (Vec2::new(-1.0, 3.0), 1.0)];
    let (sin, cos) = (phase as f32 / MOON_PHASES.len() as f32 * TAU).sin_cos();
    let sunlight = Vec3::new(sin, 0.0, cos);
    paint(32, |at| {
        let height_squared = 1.0 - (at / RADIUS).length_squared();
        if height_squared <= 0.0 {
            return Vec3::new(0.1, 0.12, 0.2) * halo(at, 15.5) * (1.0 + cos);
        }
        let normal = (at / RADIUS).extend(height_squared.sqrt());
        let lit = (normal.dot(sunlight) * 3.0 + 0.3).clamp(0.1, 1.0);
        let is_sea = SEAS.iter().any(|&(middle, radius)| at.distance(middle) < radius);
        lit * if is_sea { Vec3::new(0.6, 0.64, 0.74) } else { Vec3::new(0.86, 0.89, 0.95) }
    })
}

fn end_flash() -> RgbImage {
    paint(64, |at| {
        let rays = 0.8 + 0.2 * (at.to_angle() * 8.0).cos();
        Vec3::new(0.62, 0.22, 0.9) * halo(at, 31.5 * rays) + Vec3::splat(0.8) * halo(at, 11.0)
    })
}

/// Falls smoothly from 1 in the middle to 0 at `radius`.
fn halo(at: Vec2, radius: f32) -> f32 {
    (1.0 - at.length() / radius).max(0.0).powi(2)
}

/// Colours each texel by its offset from the picture's middle.
fn paint(side: u32, mut color_at: impl FnMut(Vec2) -> Vec3) -> RgbImage {
    RgbImage::from_fn(side, side, |x, y| {
        let color = color_at(Vec2::new(x as f32, y as f32) + 0.5 - side as f32 / 2.0);
        Rgb((color * 255.0).round().as_u8vec3().to_array())
    })
}
