//! The vertices of the sky pass, in the game's order. See the class `SkyRenderer`.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Quat, Vec2, Vec3};

use super::{JavaRandom, StarCorners};

/// A vertex with every attribute that some draw of ours has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    pub color: [u8; 4],
    pub uv: Vec2,
    /// Where the tint of a hurt or flashing entity is read.
    pub overlay: [i16; 2],
    /// Block light and sky light, in sixteenths of a level.
    pub light: [i16; 2],
    pub normal: [i8; 4],
}

fn plain(position: Vec3) -> Vertex {
    Vertex { position, ..Vertex::default() }
}

/// A fan: the sky's disc at a `height` of 16, or the dark disc at -16.
pub fn disc(height: f32) -> Vec<Vertex> {
    let rim = (-4..=4).map(|step| {
        let (sin, cos) = (step as f32 * TAU / 8.0).sin_cos();
        Vec3::new(height.signum() * 512.0 * cos, height, 512.0 * sin)
    });
    [Vec3::Y * height].into_iter().chain(rim).map(plain).collect()
}

/// A fan that fades from its middle to its rim.
pub fn sunrise() -> Vec<Vertex> {
    let white = |position, alpha| Vertex { color: [255, 255, 255, alpha], ..plain(position) };
    let rim = (0..=16).map(|step| {
        let (sin, cos) = (step as f32 * TAU / 16.0).sin_cos();
        white(Vec3::new(120.0 * sin, 120.0 * cos, -40.0 * cos), 0)
    });
    [white(Vec3::Y * 100.0, 255)].into_iter().chain(rim).collect()
}

/// The quad of a sun, moon or flash, showing the atlas between two opposite corners.
pub fn celestial([from, to]: [Vec2; 2]) -> [Vertex; 4] {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, z)| {
        let uv = Vec2::select(Vec2::new(x, z).cmplt(Vec2::ZERO), from, to);
        Vertex { uv, color: [255; 4], ..plain(Vec3::new(x, 0.0, z)) }
    })
}

/// The quads of the 780 stars.
pub fn stars(corners: StarCorners) -> Vec<Vertex> {
    let mut random = JavaRandom::new(10842);
    (0..1500).filter_map(|_| star(&mut random, corners)).flatten().collect()
}

fn star(random: &mut JavaRandom, corners: StarCorners) -> Option<[Vertex; 4]> {
    let point = Vec3::from_array([(); 3].map(|()| random.float() * 2.0 - 1.0));
    let half_size = 0.15 + random.float() * 0.1;
    if point.length_squared() <= 0.010_000_001 || point.length_squared() >= 1.0 {
        return None;
    }
    let inward = -point.normalize();
    let spin = Mat3::from_rotation_z(random.double() as f32 * TAU);
    let frame = if corners == StarCorners::Summed {
        Mat3::from_quat(Quat::from_rotation_arc(Vec3::Z, inward)) * spin
    } else {
        let across = Vec3::Y.cross(inward).normalize();
        Mat3::from_cols(across, inward.cross(across), inward) * spin.transpose()
    };
    let offsets = match corners {
        StarCorners::FromLeft => [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)],
        StarCorners::Summed => [(1.0, -1.0), (2.0, 0.0), (1.0, 1.0), (0.0, 0.0)],
        StarCorners::FromRight => [(1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)],
    };
    Some(offsets.map(|(x, y)| plain(frame * Vec3::new(x, y, 0.0) * half_size - inward * 100.0)))
}

/// The six quads of the box around the End.
pub fn end_sky() -> Vec<Vertex> {
    let about_x = [0.0, FRAC_PI_2, -FRAC_PI_2, PI].map(Mat3::from_rotation_x);
    let about_z = [FRAC_PI_2, -FRAC_PI_2].map(Mat3::from_rotation_z);
    let side = |pose: Mat3| {
        [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(|(x, z)| Vertex {
            position: pose * Vec3::new(x, -1.0, z) * 100.0,
            color: [40, 40, 40, 255],
            uv: (Vec2::new(x, z) + 1.0) * 8.0,
            ..Vertex::default()
        })
    };
    about_x.into_iter().chain(about_z).flat_map(side).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stars_are_the_games_780() {
        let stars = stars(StarCorners::FromRight);
        assert_eq!(stars.len(), 4 * 780);
        assert!(stars[0].position.abs_diff_eq(Vec3::new(-53.225, 70.056, 47.532), 1e-3));
        let last = stars[4 * 779..].iter().map(|corner| corner.position / 4.0).sum::<Vec3>();
        assert!(last.abs_diff_eq(Vec3::new(-19.185, 92.132, -33.817), 1e-3));
    }

    #[test]
    fn in_1_21_each_star_is_smaller_and_ends_on_its_place() {
        let star = &stars(StarCorners::Summed)[..4];
        assert!(star[3].position.abs_diff_eq(Vec3::new(-53.247, 69.926, 47.699), 1e-3));
        let side = star[0].position.distance(star[1].position);
        assert!((side - 0.15018 * 2.0_f32.sqrt()).abs() < 1e-4);
    }
}
