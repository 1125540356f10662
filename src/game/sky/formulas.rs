//! The day before timelines, up to 1.21.10, where all follows from the cosine of the sun's angle.
//!
//! The formulas are in the classes `DimensionType`, `ClientLevel` and `DimensionSpecialEffects`.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, Vec4};

use super::attributes::Attributes;
use super::color::{Greying, from_argb};
use super::{Precision, day};

/// Degrees from the zenith, towards the west. It moves by whole ticks.
pub(super) fn sun_angle(time: f64) -> f32 {
    let since_noon = (time.floor() / f64::from(day::TICKS) - 0.25).rem_euclid(1.0);
    let eased = 0.5 - (since_noon * std::f64::consts::PI).cos() / 2.0;
    (since_noon * 2.0 + eased) as f32 / 3.0 * 360.0
}

/// The Overworld's attributes, with the weather in all but the fog.
pub(super) fn attributes(time: f64, rain: f32, thunder: f32, precision: Precision) -> Attributes {
    let height = table_sin(sun_angle(time).to_radians() + PI / 2.0);
    let daylight = (2.0 * height + 0.5).clamp(0.0, 1.0);
    let dimmed = |at_night: Vec3| at_night.lerp(Vec3::ONE, daylight).extend(1.0);

    let sky = precision.round(from_argb(day::PLAINS_SKY) * dimmed(Vec3::ZERO));
    let sky = precision.grey(sky, Greying { brightness: 0.6, share: 0.75 * rain });
    let sky = precision.grey(sky, Greying { brightness: 0.2, share: 0.75 * thunder });

    // Their shader is what makes them see-through.
    let clouds =
        precision.grey(Vec4::splat(255.0), Greying { brightness: 0.6, share: 0.95 * rain });
    let clouds_tint = precision.round(dimmed(Vec3::new(0.1, 0.1, 0.15)) * 255.0);
    let clouds = precision.grey(
        precision.multiply(clouds, clouds_tint),
        Greying { brightness: 0.2, share: 0.95 * thunder },
    );

    let overcast = (1.0 - rain * 5.0 / 16.0) * (1.0 - thunder * 5.0 / 16.0);
    let light = (2.0 * height + 0.2).clamp(0.0, 1.0) * overcast * 0.8 + 0.2;
    Attributes {
        sky,
        fog: from_argb(day::PLAINS_FOG) * dimmed(Vec3::new(0.06, 0.06, 0.09)),
        sunrise: precision.round(sunrise(height) * 255.0),
        clouds,
        star_brightness: (0.75 - 2.0 * height).clamp(0.0, 1.0).powi(2) * 0.5 * (1.0 - rain),
        sky_light: Vec3::new(light, light, 1.0).lerp(Vec3::ONE, 0.35).extend(1.0) * 255.0,
        sky_light_factor: light * 0.95 + 0.05,
    }
}

fn sunrise(height: f32) -> Vec4 {
    if height.abs() > 0.4 {
        return Vec4::ZERO;
    }
    let risen = height / 0.8 + 0.5;
    let alpha = (0.01 + 0.99 * table_sin(risen * PI)).powi(2);
    Vec4::new(0.7 + 0.3 * risen, 0.2 + 0.7 * risen * risen, 0.2, alpha)
}

/// The class `Mth` looks sines up in a table.
fn table_sin(radians: f32) -> f32 {
    const STEP: f32 = TAU / 65_536.0;
    ((radians / STEP).trunc() * STEP).sin()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sun_follows_a_cosine_by_whole_ticks() {
        for (time, angle) in [(0.0, 282.426), (6000.9, 0.0), (12e3, 77.574), (13e3, 93.474)] {
            assert!((sun_angle(time) - angle).abs() < 0.001, "at {time}");
        }
    }
}
