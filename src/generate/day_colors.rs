//! The colours that a sky and the game's air have through the day, as the generator needs them.

use glam::{Quat, Vec3, Vec4};

use super::abilities::ASSUMED_HEIGHT;
use super::{Blend, Layer, Mode, Rotation, Sky, Tick};
use crate::game::sky::day;

/// How much of the sky's colour the game mixes into the fog, at the default 12 chunks
/// (`AtmosphericFogEnvironment`).
pub const SKY_IN_FOG: f32 = 0.1463;

/// Colours at ticks of the day, in order, joined by straight lines that wrap round the day.
#[derive(Clone, Debug, PartialEq)]
pub struct Track(pub Vec<Keyframe>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Keyframe {
    pub tick: u32,
    pub color: Vec4,
}

impl Track {
    /// One of the game's tracks, multiplied by the ARGB colour `base`.
    pub fn of_game(track: day::Track<u32>, base: u32) -> Self {
        let keyframe = |&(tick, argb)| Keyframe { tick, color: from_argb(argb) * from_argb(base) };
        Self(track.iter().map(keyframe).collect())
    }

    pub fn constant(color: Vec4) -> Self {
        Self(vec![Keyframe { tick: 0, color }])
    }
}

fn from_argb(argb: u32) -> Vec4 {
    Vec4::from_array(argb.rotate_left(8).to_be_bytes().map(f32::from)) / 255.0
}

/// How bright the game's own sky is: 1 by day and 0 at night.
fn daylight(tick: Tick) -> f32 {
    (2.0 * sun_angle(tick).cos() + 0.5).clamp(0.0, 1.0)
}

fn sun_angle(tick: Tick) -> f32 {
    day::sun_angle(tick.get().into()).to_radians()
}

/// The game's sky overhead, in the plains.
pub fn games_sky(tick: Tick) -> Vec3 {
    from_argb(day::PLAINS_SKY).truncate() * daylight(tick)
}

/// The game's sky at the horizon, in the plains.
fn games_horizon(tick: Tick) -> Vec3 {
    let dimming = Vec3::new(0.06, 0.06, 0.09).lerp(Vec3::ONE, daylight(tick));
    (from_argb(day::PLAINS_FOG).truncate() * dimming).lerp(games_sky(tick), SKY_IN_FOG)
}

/// The mean colour that players see in `directions`, in clear weather at sea level. Each layer is
/// multiplied by its entry in `moonlit` at night. Only a GPU can run a function, so those are left out.
pub fn mean_color(sky: &Sky, directions: &[Vec3], tick: Tick, moonlit: &[Vec3]) -> Vec3 {
    let mut colors = vec![games_horizon(tick); directions.len()];
    for (layer, moonlit) in sky.overworld.layers.iter().zip(moonlit) {
        let weight = layer.weight_at(tick);
        if weight == 0.0 || layer.function.is_some() || !layer.shows_at_height(ASSUMED_HEIGHT) {
            continue;
        }
        let turn = into_picture(sky, layer, tick);
        let tint = (layer.tint * moonlit.lerp(Vec3::ONE, daylight(tick))).extend(1.0);
        for (color, &direction) in colors.iter_mut().zip(directions) {
            let texel = sky.overworld.pictures[layer.picture].sample(turn * direction);
            *color = blend(layer.blend, *color, texel * tint, weight).min(Vec3::ONE);
        }
    }
    colors.iter().sum::<Vec3>() / colors.len() as f32
}

/// Takes a direction in the world to where it falls on the layer's picture.
fn into_picture(sky: &Sky, layer: &Layer, tick: Tick) -> Quat {
    let settings = &sky.settings;
    let turned = match layer.rotation {
        Rotation::Still if settings.mode == Mode::Still => {
            Quat::from_rotation_z(sun_angle(settings.fixed_time))
        }
        Rotation::Still | Rotation::Sun => Quat::from_rotation_z(sun_angle(tick)),
        Rotation::Spin(spin) => spin.turn_at(tick, layer.restart()),
    };
    let facing = Quat::from_rotation_z(settings.roll.get().to_radians())
        * Quat::from_rotation_y(settings.heading.get().to_radians());
    layer.pose.inverse() * facing * turned.inverse()
}

fn blend(blend: Blend, below: Vec3, texel: Vec4, weight: f32) -> Vec3 {
    let (color, alpha) = (texel.truncate(), texel.w);
    let faded = color * weight;
    match blend {
        Blend::Add => below + faded * alpha,
        Blend::Alpha => below.lerp(color, alpha * weight),
        Blend::Replace => color,
        Blend::Screen => faded + below * (1.0 - faded),
        Blend::Multiply => below * (faded + 1.0 - alpha * weight),
        Blend::Dodge => below + faded,
        Blend::Burn => below * (1.0 - faded),
        Blend::Overlay => 2.0 * faded * below,
        Blend::Subtract => faded * (1.0 - below),
    }
}
