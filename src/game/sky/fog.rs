//! The fog: a colour, and the distances over which things fade into it. See the class `FogRenderer`.

use glam::{Vec3, Vec4};

use super::attributes::Attributes;
use super::color::from_argb;
use super::rules::CLOUD_RANGE;
use super::{Medium, Precision, Scene, SkyRules};

const WATER: u32 = 0xff050533;
const LAVA: u32 = 0xff991900;
const POWDER_SNOW: u32 = 0xff9fbbcc;

/// The render distance at which the sky's colour has no part in the fog's.
const CLEAREST: f32 = 512.0;

/// The fog of one scene. Distances are blocks, as `[start, end]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    pub color: Vec4,
    pub environmental: [f32; 2],
    pub render_distance: [f32; 2],
    pub sky_end: f32,
    pub clouds_end: f32,
    /// What the sky has in place of all those distances, up to 1.21.5.
    pub sky_ramp: Ramp,
}

/// `FogStart`, `FogEnd` and `FogShape`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ramp {
    pub start: f32,
    pub end: f32,
    pub is_cylinder: bool,
}

impl Fog {
    /// What the interface has, and the stars while fog is one ramp.
    pub const NONE: Self = Self {
        color: Vec4::ZERO,
        environmental: [f32::MAX; 2],
        render_distance: [f32::MAX; 2],
        sky_end: f32::MAX,
        clouds_end: f32::MAX,
        sky_ramp: Ramp { start: f32::MAX, end: 0.0, is_cylinder: false },
    };

    pub(super) fn of(scene: &Scene, attributes: &Attributes, rules: &SkyRules) -> Self {
        let (reach, rain) = (scene.reach(), scene.weather().0);
        let closed_in = |start, end, sky_end| ([start, end], sky_end, sky_end);
        // In the game's order of priority.
        let (environmental, sky_end, clouds_end) = match scene.medium {
            Medium::Lava => closed_in(0.25, 1.0, 1.0),
            Medium::PowderSnow => closed_in(0.0, 2.0, 2.0),
            _ if scene.blindness => closed_in(1.25, 5.0, 4.0),
            _ if scene.darkness => closed_in(11.25, 15.0, 15.0),
            Medium::Water => closed_in(-8.0, 96.0, 96.0),
            Medium::Air => {
                let sky_end = reach.min(rules.sky_fog_limit);
                ([-160.0 * rain, 1024.0 - 256.0 * rain], sky_end, CLOUD_RANGE)
            }
        };
        let base = match scene.medium {
            Medium::Air => open_air(scene, attributes, rules),
            Medium::Water => from_argb(WATER),
            Medium::Lava if rules.has_fog_block => from_argb(LAVA),
            Medium::Lava => Vec4::new(0.6, 0.1, 0.0, 1.0) * 255.0,
            Medium::PowderSnow if rules.has_fog_block => from_argb(POWDER_SNOW),
            Medium::PowderSnow => Vec4::new(0.623, 0.734, 0.785, 1.0) * 255.0,
        };
        let color = brightened(scene, darkened(scene, base.truncate() / 255.0, rules)).extend(1.0);
        let render_distance = [reach - (reach / 10.0).clamp(4.0, 64.0), reach];
        let is_open = scene.medium == Medium::Air || scene.blindness || scene.darkness;
        let sky_ramp = Ramp {
            start: if is_open { 0.0 } else { environmental[0] },
            end: sky_end.min(reach),
            is_cylinder: sky_end >= reach,
        };
        Self { color, environmental, render_distance, sky_end, clouds_end, sky_ramp }
    }
}

/// The fog attribute, tinted by a low sun in view and then by the sky.
fn open_air(scene: &Scene, attributes: &Attributes, rules: &SkyRules) -> Vec4 {
    let precision = if rules.has_timelines { rules.precision } else { Precision::Floats };
    let mut color = attributes.fog;
    if scene.chunks >= 4 {
        let sun_side = if rules.sun_angle(scene.time) < 180.0 { Vec3::NEG_X } else { Vec3::X };
        let glow = scene.forward().dot(sun_side).max(0.0) * attributes.sunrise.w / 255.0;
        color = precision.lerp(color, attributes.sunrise, glow);
    }
    let (rain, thunder) = scene.weather();
    let overcast = |color| {
        let rainy = precision.scale(color, 1.0 - rain * Vec3::new(0.5, 0.5, 0.4));
        precision.scale(rainy, Vec3::splat(1.0 - thunder * 0.5))
    };
    let clearness = 0.25 + 0.75 * (scene.reach() / CLEAREST).min(1.0);
    let share_of_sky = 1.0 - clearness.powf(0.25);
    if rules.has_timelines {
        return precision.lerp(color, overcast(attributes.sky), share_of_sky);
    }
    let color = overcast(color.lerp(attributes.sky, share_of_sky));
    // A channel that is whole, as blue is by day, must not slip to the byte below.
    if rules.has_fog_block { (color + 1e-4).floor() } else { color }
}

/// Blindness, darkness and the void turn the fog black.
fn darkened(scene: &Scene, color: Vec3, rules: &SkyRules) -> Vec3 {
    let height = scene.eye_y - rules.floor(scene.dimension);
    match scene.medium {
        Medium::Lava | Medium::PowderSnow => color,
        _ if scene.blindness || scene.darkness => Vec3::ZERO,
        _ => color * (height / 32.0).clamp(0.0, 1.0).powi(2),
    }
}

/// Night vision, and eyes that are used to the water, raise the fog to full brightness.
fn brightened(scene: &Scene, color: Vec3) -> Vec3 {
    let sees = scene.medium == Medium::Water || (scene.night_vision && !scene.darkness);
    if sees && color.min_element() > 0.0 { color / color.max_element() } else { color }
}

#[cfg(test)]
mod tests {
    use super::super::{Atmosphere, V26_2, V26_3};
    use super::*;

    #[test]
    fn noon_fog_is_floored_to_bytes_until_26_3() {
        let color = |rules| Atmosphere::of(&Scene::default(), rules).fog.color.truncate() * 255.0;
        assert!(color(&V26_2).abs_diff_eq(Vec3::new(181.0, 208.0, 255.0), 0.01));
        assert!(color(&V26_3).abs_diff_eq(Vec3::new(181.47, 208.83, 255.0), 0.01));
    }

    #[test]
    fn the_thickest_cause_of_fog_wins() {
        let end = |medium, blindness, darkness| {
            let scene = Scene { medium, blindness, darkness, ..Scene::default() };
            Atmosphere::of(&scene, &V26_3).fog.environmental[1]
        };
        assert_eq!(end(Medium::Lava, true, true), 1.0);
        assert_eq!(end(Medium::PowderSnow, true, true), 2.0);
        assert_eq!(end(Medium::Water, true, true), 5.0);
        assert_eq!(end(Medium::Water, false, true), 15.0);
        assert_eq!(end(Medium::Water, false, false), 96.0);
        assert_eq!(end(Medium::Air, false, false), 1024.0);
    }
}
