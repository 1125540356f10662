//! Paints the skies in `packs/`. Run it from the repository's root.

mod fireworks;

use std::error::Error;
use std::f32::consts::{PI, TAU};
use std::fs::File;

use glam::{FloatExt, IVec3, Vec3, vec3};
use image::codecs::jpeg::JpegEncoder;
use image::{ImageResult, Rgb, RgbImage};
use skywright::cubemap::Face;

fn main() -> Result<(), Box<dyn Error>> {
    fireworks::save("packs/fireworks/fireworks.png")?;
    for face in Face::ALL {
        let direction = |x, y| face.direction(glam::vec2(x, y) * 2.0 - 1.0).normalize();
        save(&format!("packs/evening/{face}.jpg"), [1024, 1024], |x, y| {
            EVENING.color(direction(x, y))
        })?;
    }
    let direction = |x: f32, y: f32| {
        let ((east, north), (down, level)) =
            (((x - 0.5) * TAU).sin_cos(), ((y - 0.5) * PI).sin_cos());
        vec3(level * east, -down, -level * north)
    };
    save("packs/day-and-night/day.jpg", [4096, 2048], |x, y| DAY.color(direction(x, y)))?;
    save("packs/day-and-night/dusk.jpg", [2048, 1024], |x, y| DUSK.color(direction(x, y)))?;
    save("packs/day-and-night/night.jpg", [4096, 2048], |x, y| night(direction(x, y)))?;
    Ok(())
}

fn save(
    path: &str,
    [width, height]: [u32; 2],
    color: impl Fn(f32, f32) -> Vec3 + Sync,
) -> ImageResult<()> {
    let picture = RgbImage::from_par_fn(width, height, |x, y| {
        let color = color((x as f32 + 0.5) / width as f32, (y as f32 + 0.5) / height as f32);
        // Grain hides the bands in smooth gradients.
        let grain = random(IVec3::new(x as i32, y as i32, 7));
        Rgb((color.clamp(Vec3::ZERO, Vec3::ONE) * 254.0 + grain).as_u8vec3().to_array())
    });
    picture.write_with_encoder(JpegEncoder::new_with_quality(File::create(path)?, 90))
}

struct Daylight {
    zenith: Vec3,
    horizon: Vec3,
    /// Where the light comes from.
    sun: Vec3,
    /// How much of a sun is painted there.
    sun_strength: f32,
    glow: Vec3,
    cloud_lit: Vec3,
    cloud_shaded: Vec3,
}

const EVENING: Daylight = Daylight {
    zenith: vec3(0.16, 0.27, 0.58),
    horizon: vec3(0.92, 0.72, 0.68),
    sun: vec3(-0.05, 0.27, 0.96),
    sun_strength: 1.0,
    glow: vec3(1.0, 0.62, 0.25),
    cloud_lit: vec3(1.0, 0.8, 0.62),
    cloud_shaded: vec3(0.42, 0.36, 0.54),
};

const DAY: Daylight = Daylight {
    zenith: vec3(0.17, 0.39, 0.84),
    horizon: vec3(0.71, 0.82, 0.99),
    sun: vec3(0.2, 0.9, 0.3),
    sun_strength: 0.0,
    glow: vec3(0.1, 0.1, 0.08),
    cloud_lit: vec3(1.0, 1.0, 1.0),
    cloud_shaded: vec3(0.66, 0.73, 0.86),
};

/// The same clouds as [`DAY`], so that one can fade into the other.
const DUSK: Daylight = Daylight {
    zenith: vec3(0.14, 0.16, 0.42),
    horizon: vec3(0.98, 0.56, 0.36),
    cloud_lit: vec3(1.0, 0.62, 0.5),
    cloud_shaded: vec3(0.36, 0.24, 0.44),
    ..DAY
};

impl Daylight {
    fn color(&self, direction: Vec3) -> Vec3 {
        let (sun, height) = (self.sun.normalize(), direction.y.max(0.0));
        let near_sun = (-2.6 * direction.angle_between(sun)).exp();
        let clear =
            self.zenith.lerp(self.horizon, (-4.2 * height).exp()) + self.glow * near_sun * 0.6;
        let clear =
            clear + self.sun_strength * vec3(1.0, 0.9, 0.7) * (1.12 * near_sun).powi(14).min(1.0);

        let overhead =
            |ray: Vec3| (ray / (ray.y.max(0.0) + 0.16)).with_y(0.0) * 1.15 + vec3(3.0, 0.5, 1.0);
        let density = |point: Vec3| fractal(point + 0.3 * noise(point * 1.7), 7);
        let (here, sunwards) = (
            density(overhead(direction)),
            density(overhead(direction).move_towards(overhead(sun), 0.1)),
        );
        let lit = (0.62 + 4.5 * (here - sunwards) - 2.2 * (here - 0.55)).clamp(0.0, 1.0);
        let cloud = self.cloud_shaded.lerp(self.cloud_lit, lit) + self.glow * near_sun * 0.45;
        clear.lerp(cloud, step(0.5, 0.63, here) * step(0.0, 0.2, height) * 0.95)
    }
}

fn night(direction: Vec3) -> Vec3 {
    let from_band = direction.dot(vec3(0.72, 0.62, -0.3).normalize());
    let band = (-from_band * from_band * 16.0).exp() * fractal(direction * 3.5, 6).powi(2) * 2.6;
    let dust =
        step(0.45, 0.7, fractal(direction * 6.0 + 9.0, 6)) * (-from_band * from_band * 70.0).exp();
    let tint = vec3(0.2, 0.3, 0.62)
        .lerp(vec3(0.58, 0.3, 0.56), step(0.35, 0.65, noise(direction * 2.2 + 4.0)));
    let stars =
        [(70.0, 0.1, 1.4), (170.0, 0.12 + 0.5 * band, 0.7)].map(|(scale, share, brightness)| {
            let cell = (direction * scale).floor().as_ivec3();
            let pick = |salt: i32| random(cell + 1000 * salt);
            let star = (cell.as_vec3() + 0.3 + 0.4 * vec3(pick(1), pick(2), pick(3))).normalize();
            let spot = (-(direction.distance(star) * 750.0).powi(2)).exp();
            vec3(0.75, 0.85, 1.0).lerp(vec3(1.0, 0.88, 0.72), pick(4))
                * f32::from(pick(5) < share)
                * spot
                * brightness
                * pick(6)
        });
    vec3(0.02, 0.03, 0.09)
        + (tint * band + band * band * 0.12) * (1.0 - 0.8 * dust)
        + stars[0]
        + stars[1]
}

fn step(from: f32, to: f32, value: f32) -> f32 {
    let along = ((value - from) / (to - from)).clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}

fn random(cell: IVec3) -> f32 {
    let mix = |bits: u32, next: i32| {
        (bits ^ bits >> 15).wrapping_add(next as u32).wrapping_mul(0x9E37_79B1)
    };
    (cell.extend(0).to_array().into_iter().fold(1, mix) >> 8) as f32 / (1 << 24) as f32
}

fn noise(point: Vec3) -> f32 {
    let (cell, along) =
        (point.floor().as_ivec3(), point.fract_gl().map(|share| step(0.0, 1.0, share)));
    let line =
        |y, z| random(cell + IVec3::new(0, y, z)).lerp(random(cell + IVec3::new(1, y, z)), along.x);
    let plane = |z| line(0, z).lerp(line(1, z), along.y);
    plane(0).lerp(plane(1), along.z)
}

fn fractal(point: Vec3, octaves: i32) -> f32 {
    let octave = |index: i32| {
        noise(point.rotate_y(index as f32) * 2.1_f32.powi(index)) * 0.52_f32.powi(index) * 0.485
    };
    (0..octaves).map(octave).sum()
}
