//! The flashes in the End's sky. See the class `EndFlashState`.

use std::f32::consts::PI;

use super::JavaRandom;

/// One flash happens in each stretch of this many ticks.
const INTERVAL: f64 = 600.0;

/// A flash at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EndFlash {
    /// The camera's yaw when it faces the flash.
    pub yaw: f32,
    /// The camera's pitch when it faces the flash.
    pub pitch: f32,
    /// From 0 to 1.
    pub intensity: f32,
}

impl EndFlash {
    /// The flash when the End's clock shows `ticks`. A world's first interval has none.
    pub fn at(ticks: f64) -> Self {
        let interval = ticks.div_euclid(INTERVAL) as i64;
        let mut random = JavaRandom::new(interval);
        // Nearby seeds begin alike, so the game throws the first number away.
        random.float();
        let start = random.between(0, 200);
        let duration = random.between(100, 380);
        let pitch = random.float() * 70.0 - 60.0;
        let yaw = random.float() * 360.0 - 180.0;
        let progress = (ticks.rem_euclid(INTERVAL) as f32 - start as f32) / duration as f32;
        let is_lit = interval != 0 && (0.0..1.0).contains(&progress);
        Self { yaw, pitch, intensity: if is_lit { (progress * PI).sin() } else { 0.0 } }
    }
}
