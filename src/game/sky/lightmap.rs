//! The values that the game hands to `core/lightmap.fsh` in the Overworld. See the class
//! `LightTexture`.

use std::f64::consts::PI;

use glam::Vec3;

use super::{Atmosphere, JavaRandom, Scene, SkyRules};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lightmap {
    pub sky_factor: f32,
    pub block_factor: f32,
    pub night_vision: f32,
    pub darkness: f32,
    pub brightness: f32,
    pub sky_color: Vec3,
    pub ambient_color: Vec3,
}

impl Lightmap {
    pub const BLOCK_TINT: Vec3 = Vec3::new(1.0, 216.0 / 255.0, 140.0 / 255.0);
    pub const NIGHT_VISION_COLOR: Vec3 = Vec3::splat(0.6);

    pub fn of(scene: &Scene, atmosphere: &Atmosphere, rules: &SkyRules) -> Self {
        let tick = scene.game_time.floor();
        // The Darkness effect pulses every four seconds, and cancels the brightness option.
        let pulse = ((tick * PI / 40.0).cos() as f32 * 0.45).max(0.0);
        Self {
            sky_factor: atmosphere.sky_light_factor,
            block_factor: rules.block_light_factor + flicker(tick as i64),
            night_vision: scene.night_vision.into(),
            darkness: if scene.darkness { pulse } else { 0.0 },
            brightness: if scene.darkness { 0.0 } else { scene.gamma },
            sky_color: atmosphere.sky_light,
            ambient_color: Vec3::splat(rules.ambient_light),
        }
    }
}

/// The game's damped random walk, seeded by the tick so that a frame can be drawn again.
fn flicker(tick: i64) -> f32 {
    ((tick - 40).max(0)..tick).fold(0.0, |flicker, earlier| {
        let mut random = JavaRandom::new(earlier.wrapping_mul(0x2545_F491_4F6C_DD1D));
        (flicker + (random.float() - random.float()) * random.float() * random.float() * 0.1) * 0.9
    })
}
