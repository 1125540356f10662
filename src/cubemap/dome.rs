//! Skies that end at the horizon, made into whole panoramas.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4};
use image::{DynamicImage, GenericImageView, Rgba, RgbaImage};

use super::canvas::Canvas;
use super::grid::{Area, has_shape};
use super::ground::Rim;
use super::{edge, pixels};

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

/// Whether a horizon runs level through the middle of the disc, as it does on a mirror ball or a
/// light probe. The middle of a dome is straight overhead, where no other line stands out so.
pub fn has_level_horizon(image: &DynamicImage, circle: Area) -> bool {
    // How much the colour changes across a line, which is `offset` from the middle along `across`.
    let step = |across: Vec2, offset: f32| {
        let [one, other] = [-0.12, 0.12].map(|side| {
            let reach = 0.7 * across.perp().abs() + 0.08 * across;
            let corner = (across * (offset + side) - reach + 1.0) / 2.0 * circle.size.as_vec2();
            let size = (reach * circle.size.as_vec2()).as_uvec2();
            pixels::mean_color(&pixels::crop(
                image,
                Area { corner: circle.corner + corner.as_uvec2(), size },
            ))
        });
        edge::distance(one, other)
    };
    let others = [(Vec2::Y, -0.5), (Vec2::Y, 0.5), (Vec2::X, -0.4), (Vec2::X, 0.0), (Vec2::X, 0.4)];
    let horizon = step(Vec2::Y, 0.0);
    horizon > 20.0
        && others.into_iter().all(|(across, offset)| horizon > 2.0 * step(across, offset))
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
