//! Skies that end at the horizon, made into whole panoramas.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4};
use image::{DynamicImage, GenericImageView, Rgba, RgbaImage};

use super::canvas::Canvas;
use super::grid::{Area, has_shape};
use super::ground::Rim;
use super::pixels;

/// Whether a disc fills `area`, and is nearly as large as the canvas lets it be.
pub fn is_circle(canvas: &Canvas, area: Area) -> bool {
    let room = Area::of(canvas.image).size.min_element();
    if !has_shape(area.size, glam::UVec2::ONE) || 5 * area.size.x < 4 * room || room < 32 {
        return false;
    }
    let at = |radius: f32, turns: f32| {
        let offset = radius * Vec2::from_angle(turns * TAU);
        area.corner + ((offset + 1.0) / 2.0 * area.size.as_vec2()).as_uvec2().min(area.size - 1)
    };
    let inside = (0..256).map(|step| at(0.95, step as f32 / 256.0));
    // Only the middle half of each quarter has room outside the disc.
    let outside = (0..128).map(|step| at(1.06, (step / 32 * 64 + 16 + step % 32) as f32 / 256.0));
    canvas.share_painted(inside) > 0.6 && canvas.share_painted(outside) < 0.1
}

/// The upper half of a panorama, from a fisheye view of 180° that looks straight up.
///
/// As in planetariums, the distance from the middle grows evenly with the angle from the zenith,
/// and the front is at the bottom. So it lies as the cube's top face does.
pub fn unwrap_fisheye(
    image: &DynamicImage,
    circle: Area,
    size: u32,
    nearest: bool,
) -> DynamicImage {
    let mut disc = pixels::crop(image, circle);
    let diameter = circle.size.max_element().min(3 * size).max(2);
    pixels::resize(&mut disc, diameter, diameter, nearest);
    let radius = diameter as f32 / 2.0;
    // The rim is blurred into the background.
    let reach = (0.998 * radius - 2.0).max(0.0);
    // As fine as a panorama can be without being filtered down again.
    let (width, height) = (5 * size, (5 * size).div_ceil(4));
    let half = RgbaImage::from_par_fn(width, height, |x, y| {
        let longitude = TAU * ((x as f32 + 0.5) / width as f32 - 0.5);
        let from_middle = (radius * (y as f32 + 0.5) / height as f32).min(reach);
        let point = radius - 0.5 + from_middle * Vec2::from(longitude.sin_cos());
        Rgba(sample(&disc, if nearest { point.round() } else { point }))
    });
    let mut half = half.into();
    pixels::set_alpha_channel(&mut half, disc.has_alpha());
    half
}

fn sample(image: &DynamicImage, point: Vec2) -> [u8; 4] {
    let (corner, blend) = (point.floor().as_uvec2(), point.fract_gl());
    let pixel = |right: u32, down: u32| -> Vec4 {
        let (x, y) = (corner.x + right, corner.y + down);
        pixels::premultiplied(
            image.get_pixel(x.min(image.width() - 1), y.min(image.height() - 1)).0,
        )
    };
    let row = |down| pixel(0, down).lerp(pixel(1, down), blend.x);
    pixels::straight(row(0).lerp(row(1), blend.y))
}

/// A whole panorama for faces of `size`, with ground made up below its upper `half`.
pub fn with_ground(mut half: DynamicImage, size: u32, nearest: bool) -> DynamicImage {
    if half.width() > 5 * size || half.height() > 2 * size {
        pixels::resize(&mut half, 4 * size, size, nearest);
    }
    let ground = Rim::under(std::slice::from_ref(&half)).fade_down(half.height(), None);
    pixels::stack(half, ground)
}
