//! The picture that stands for the pack in the game's list.

use glam::{Vec2, Vec3, Vec4};
use image::{Rgba, RgbaImage};

use super::Sky;

const SIZE: u32 = 128;

/// The lowest layer, looking ahead and a little up.
pub fn draw(sky: &Sky) -> RgbaImage {
    let picture = sky.overworld.pictures.first().or(sky.end.pictures.first());
    RgbaImage::from_fn(SIZE, SIZE, |x, y| {
        let samples = [Vec2::splat(0.25), Vec2::splat(0.75)].map(|offset| {
            let point = (Vec2::new(x as f32, y as f32) + offset) * 2.0 / SIZE as f32 - 1.0;
            let direction = Vec3::new(point.x, 0.5 - point.y, -1.0);
            picture.map_or(Vec4::ZERO, |picture| picture.sample(direction))
        });
        let color = samples.iter().map(|sample| sample.truncate() * sample.w).sum::<Vec3>() / 2.0;
        Rgba((color.extend(1.0) * 255.0).round().as_u8vec4().to_array())
    })
}
