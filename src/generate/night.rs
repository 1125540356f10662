//! How a sky follows the daylight.

use std::f32::consts::PI;

use glam::Vec3;

use super::{Blend, Dome, Fade, Layer, Tick};

/// The brightness that a picture is darkened to at night, of 1.
const MOONLIT: f32 = 0.12;

/// The colour of moonlight, at a brightness of 1.
const MOONLIGHT: Vec3 = Vec3::new(0.8, 1.02, 1.42);

fn brightness(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.30, 0.59, 0.11))
}

/// Directions that are spread evenly above the horizon.
pub fn upper_sky() -> impl Iterator<Item = Vec3> {
    const COUNT: u16 = 400;
    let golden_angle = PI * (3.0 - 5.0_f32.sqrt());
    (0..COUNT).map(move |index| {
        let height = (f32::from(index) + 0.5) / f32::from(COUNT);
        let (sin, cos) = (golden_angle * f32::from(index)).sin_cos();
        let reach = (1.0 - height * height).sqrt();
        Vec3::new(reach * sin, height, reach * cos)
    })
}

impl Dome {
    /// Whether it has no night of its own, and so has to be darkened.
    pub(super) fn never_fades(&self) -> bool {
        self.layers.iter().all(|layer| layer.fade.is_none())
    }

    /// Whether one picture covers the day and one more takes over at night, with none for dusk.
    pub(super) fn is_day_and_night_pair(&self) -> bool {
        let fading: Vec<_> = self.layers.iter().filter(|layer| layer.fade.is_some()).collect();
        let [night] = fading[..] else { return false };
        let is_solid = night.blend == Blend::Alpha && self.is_opaque(night);
        let shows_at_night = night.weight_at(Tick::MIDNIGHT) >= 1.0;
        let takes_over = is_solid && shows_at_night && night.weight_at(Tick::NOON) == 0.0;
        self.is_always_covered() && (takes_over || night.fade == Some(Fade::NIGHT))
    }

    /// What the colours of `layer` are multiplied by at night, in a sky that is darkened.
    pub(super) fn moonlit_tint(&self, layer: &Layer) -> Vec3 {
        // These only scale what lies beneath them, which is darkened already.
        if matches!(layer.blend, Blend::Multiply | Blend::Burn | Blend::Overlay) {
            return Vec3::ONE;
        }
        let (mut light, mut area) = (0.0, 0.0);
        for direction in upper_sky() {
            let texel = self.pictures[layer.picture].sample(layer.pose.inverse() * direction);
            light += brightness(texel.truncate() * layer.tint) * texel.w;
            // A few white clouds need darkening, but a few added stars do not.
            area += if layer.blend == Blend::Alpha { texel.w } else { 1.0 };
        }
        if light <= MOONLIT * area {
            return Vec3::ONE;
        }
        let dimming = MOONLIT * area / light;
        dimming * MOONLIGHT.lerp(Vec3::ONE, dimming)
    }
}
