//! What pictures should be, worked out in `f64` with none of the product's code.

mod old_sky;

use std::f64::consts::PI;

use glam::{DMat3, DVec3, UVec2, dvec3};
use image::{Rgb, RgbImage, RgbaImage};
use skywright::game::sky::Scene;

pub use old_sky::{OldSky, disc_distance};

pub const FACES: [&str; 6] = ["north", "east", "south", "west", "top", "bottom"];

/// A sky whose colour encodes direction. It has no symmetry, and a quarter of a degree shows in it.
pub fn color(direction: DVec3) -> DVec3 {
    let unit = direction.normalize();
    let ripple = (dvec3(unit.y, unit.z, unit.x) * 7.0 + dvec3(0.3, 1.1, 2.3)).map(f64::sin);
    0.5 + 0.28 * unit + 0.2 * ripple
}

pub fn paint(width: u32, height: u32, color: impl Fn(f64, f64) -> DVec3) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        let color = color(
            (f64::from(x) + 0.5) / f64::from(width),
            (f64::from(y) + 0.5) / f64::from(height),
        );
        Rgb((color * 255.0).round().as_u8vec3().to_array())
    })
}

/// The direction through a point on one of [`FACES`], which runs right and down over -1 to 1.
pub fn on_face(face: usize, a: f64, b: f64) -> DVec3 {
    [[a, -b, -1.0], [1.0, -b, a], [-a, -b, 1.0], [-1.0, -b, -a], [a, 1.0, -b], [a, -1.0, b]][face]
        .into()
}

pub fn faces(size: u32) -> [RgbImage; 6] {
    std::array::from_fn(|face| {
        paint(size, size, |u, v| color(on_face(face, 2.0 * u - 1.0, 2.0 * v - 1.0)))
    })
}

pub fn panorama(width: u32) -> RgbImage {
    paint(width, width / 2, |u, v| {
        let (longitude, latitude) = (2.0 * PI * (u - 0.5), PI * (0.5 - v));
        color(dvec3(
            latitude.cos() * longitude.sin(),
            latitude.sin(),
            -latitude.cos() * longitude.cos(),
        ))
    })
}

/// The world direction that a pixel shows.
pub fn ray(scene: &Scene, size: UVec2, x: u32, y: u32) -> DVec3 {
    let [yaw, pitch, fov, tilt] =
        [scene.yaw, scene.pitch, scene.fov, scene.tilt].map(|angle| f64::from(angle).to_radians());
    let from_middle = (UVec2::new(x, y).as_dvec2() + 0.5 - size.as_dvec2() / 2.0)
        / f64::from(size.y)
        * 2.0
        * (fov / 2.0).tan();
    let (phase, stride) =
        (f64::from(scene.bob) * PI, if scene.bob == 0.0 { 0.0 } else { 0.1_f64.to_radians() });
    let shake = DMat3::from_rotation_z(3.0 * stride * phase.sin() - tilt)
        * DMat3::from_rotation_x(5.0 * stride * (phase - 0.2).cos().abs());
    let forward = dvec3(-yaw.sin() * pitch.cos(), -pitch.sin(), yaw.cos() * pitch.cos());
    let right = dvec3(-yaw.cos(), 0.0, -yaw.sin());
    DMat3::from_cols(right, right.cross(forward), -forward)
        * shake.transpose()
        * dvec3(from_middle.x, -from_middle.y, -1.0)
}

/// Compares the names of two releases, such as `1.21.8` and `26.1`.
pub fn is_before(release: &str, other: &str) -> bool {
    let numbers = |name: &str| -> Vec<u32> { name.split('.').flat_map(str::parse).collect() };
    numbers(release) < numbers(other)
}

/// The sun's angle in radians, in the release that is named.
pub fn sun_angle_in(release: &str, time: f64) -> f64 {
    if is_before(release, "1.21.11") { cosine_sun_angle(time) } else { sun_angle(time) }
}

fn cosine_sun_angle(time: f64) -> f64 {
    let since_noon = (time.floor() - 6000.0).rem_euclid(24_000.0) / 24_000.0;
    2.0 * PI * (2.0 * since_noon + (PI * since_noon / 2.0).sin().powi(2)) / 3.0
}

/// The sun's angle in radians from 1.21.11, found on the game's Bézier by bisection.
pub fn sun_angle(time: f64) -> f64 {
    let curve = |first: f64, second: f64, t: f64| {
        3.0 * (1.0 - t) * t * ((1.0 - t) * first + t * second) + t.powi(3)
    };
    let wanted = (time - 6000.0).rem_euclid(24_000.0) / 24_000.0;
    let along = (1..50).fold(0.0, |t: f64, bit| {
        let next = t + 0.5_f64.powi(bit);
        if curve(0.362, 0.638, next) <= wanted { next } else { t }
    });
    2.0 * PI * curve(0.241, 0.759, along)
}

pub fn pixel(picture: &RgbaImage, x: u32, y: u32) -> DVec3 {
    let [red, green, blue, _] = picture[(x, y)].0;
    dvec3(red.into(), green.into(), blue.into()) / 255.0
}

/// The largest difference in any channel, of 255, from what `expected` gives for each pixel.
pub fn error_by_pixel(picture: &RgbaImage, expected: impl Fn(u32, u32) -> DVec3) -> f64 {
    let error = |(x, y, _)| {
        (pixel(picture, x, y) - expected(x, y).clamp(DVec3::ZERO, DVec3::ONE)).abs().max_element()
    };
    picture.enumerate_pixels().map(error).fold(0.0, f64::max) * 255.0
}

/// The same, from what `expected` gives for each pixel's direction.
pub fn error(picture: &RgbaImage, scene: &Scene, expected: impl Fn(DVec3) -> DVec3) -> f64 {
    error_by_pixel(picture, |x, y| {
        expected(ray(scene, picture.dimensions().into(), x, y).normalize())
    })
}

pub fn difference(one: &RgbaImage, other: &RgbaImage) -> f64 {
    error_by_pixel(one, |x, y| pixel(other, x, y))
}
