//! A loop of fireworks on black, as an animated PNG of the whole sky.

use std::error::Error;
use std::f32::consts::{PI, TAU};
use std::fs::File;

use glam::{IVec2, IVec3, Vec2, Vec3, vec2, vec3};

use super::random;

const SIZE: IVec2 = IVec2::new(2560, 1280);
const FRAMES: u16 = 32;
const FRAMES_A_SECOND: u16 = 8;

/// The palette has this many shades of each colour, from black to white.
const SHADES: usize = 8;
const COLORS: [Vec3; 5] = [
    vec3(1.0, 0.68, 0.2),
    vec3(1.0, 0.22, 0.42),
    vec3(0.25, 0.75, 1.0),
    vec3(0.4, 1.0, 0.45),
    vec3(0.75, 0.4, 1.0),
];

/// The seconds for which a rocket climbs, and for which its sparks then burn.
const CLIMB: f32 = 0.6;
const BURN: f32 = 2.2;
const SPARKS: i32 = 72;

struct Rocket {
    /// Where it bursts: degrees from north towards east, and above the horizon.
    place: Vec2,
    /// How far its sparks fly, in degrees.
    reach: f32,
    /// The second of the loop in which it bursts.
    time: f32,
    color: usize,
}

const ROCKETS: [Rocket; 7] = [
    Rocket { place: vec2(-3.0, 33.0), reach: 17.0, time: 3.2, color: 0 },
    Rocket { place: vec2(-31.0, 25.0), reach: 12.0, time: 3.6, color: 1 },
    Rocket { place: vec2(29.0, 27.0), reach: 13.0, time: 2.8, color: 2 },
    Rocket { place: vec2(13.0, 19.0), reach: 8.0, time: 0.2, color: 3 },
    Rocket { place: vec2(-19.0, 36.0), reach: 13.0, time: 0.9, color: 4 },
    Rocket { place: vec2(20.0, 35.0), reach: 14.0, time: 1.5, color: 1 },
    Rocket { place: vec2(-12.0, 20.0), reach: 9.0, time: 2.1, color: 3 },
];

pub fn save(path: &str) -> Result<(), Box<dyn Error>> {
    let mut encoder = png::Encoder::new(File::create(path)?, SIZE.x as u32, SIZE.y as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette());
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_animated(FRAMES.into(), 0)?;
    encoder.set_frame_delay(1, FRAMES_A_SECOND)?;
    let mut writer = encoder.write_header()?;
    for frame in 0..FRAMES {
        let mut picture = vec![0; SIZE.element_product() as usize];
        for (seed, rocket) in (0..).zip(&ROCKETS) {
            rocket.paint(&mut picture, f32::from(frame) / f32::from(FRAMES_A_SECOND), seed);
        }
        writer.write_image_data(&picture)?;
    }
    Ok(writer.finish()?)
}

fn palette() -> Vec<u8> {
    let shade = |color: Vec3, shade: usize| {
        let light = shade as f32 / (SHADES - 1) as f32;
        let color = (color * 1.5 * light).min(color).lerp(Vec3::ONE, light.powi(5));
        (color * 255.0).round().as_u8vec3().to_array()
    };
    COLORS
        .into_iter()
        .flat_map(|color| (0..SHADES).flat_map(move |index| shade(color, index)))
        .collect()
}

impl Rocket {
    fn paint(&self, picture: &mut [u8], now: f32, seed: i32) {
        let length = f32::from(FRAMES) / f32::from(FRAMES_A_SECOND);
        let since_burst = (now - self.time + CLIMB).rem_euclid(length) - CLIMB;
        // Each light leaves a trail of the places where it has just been.
        for share_of_trail in (0..200).map(|step| step as f32 / 200.0) {
            let age = since_burst - 0.7 * share_of_trail;
            let strength = (1.0 - share_of_trail).powi(2);
            if (-CLIMB..0.0).contains(&age) {
                let height = self.place.y * (1.0 - (age / CLIMB).powi(2));
                self.light(picture, vec2(0.0, height - self.place.y), 0.6 * strength);
            } else if (0.0..BURN).contains(&age) {
                let glow = 1.0 - (age / BURN).powi(2);
                for spark in 0..SPARKS {
                    let chance = random(IVec3::new(seed, spark, 0));
                    self.light(
                        picture,
                        self.spark_at(spark, age, chance),
                        strength * glow * (0.75 + 0.4 * chance),
                    );
                }
            }
        }
    }

    /// Sparks fly out evenly in all directions, are slowed by the air, and sink.
    fn spark_at(&self, spark: i32, age: f32, chance: f32) -> Vec2 {
        let depth = (spark as f32 + 0.5) / SPARKS as f32;
        let heading = Vec2::from_angle(spark as f32 * PI * (3.0 - 5.0_f32.sqrt()));
        let speed = (1.0 - depth * depth).sqrt() * (0.9 + 0.2 * chance);
        heading * speed * self.reach * (1.0 - (-2.6 * age).exp()) - Vec2::Y * 1.3 * age * age
    }

    /// Paints a dot at so many degrees right of and above the place of the burst.
    fn light(&self, picture: &mut [u8], offset: Vec2, strength: f32) {
        let height = (self.place.y + offset.y).to_radians();
        let bearing = (self.place.x + offset.x / height.cos()).to_radians();
        let middle = vec2(0.5 + bearing / TAU, 0.5 - height / PI) * SIZE.as_vec2();
        for index in 0..25 {
            let pixel = middle.as_ivec2() + IVec2::new(index % 5, index / 5) - 2;
            let light = strength * (-0.7 * middle.distance_squared(pixel.as_vec2() + 0.5)).exp();
            let shade = ((light * SHADES as f32) as usize).min(SHADES - 1);
            let entry = &mut picture[(pixel.y * SIZE.x + pixel.x) as usize];
            if shade > usize::from(*entry) % SHADES {
                *entry = (self.color * SHADES + shade) as u8;
            }
        }
    }
}
