//! An option for each field of a scene.

use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use skywright::game::sky::{Dimension, Medium, Precipitation, Scene};

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "Scene", allow_negative_numbers = true)]
pub struct SceneArgs {
    /// Which way to face, in degrees as F3 shows them: 0 is south, and 90 west
    #[arg(long, default_value = "0", value_parser = within(-1e5..=1e5))]
    yaw: f32,
    /// How far to look down, in degrees: -90 is straight up
    #[arg(long, default_value = "0", value_parser = within(-90.0..=90.0))]
    pitch: f32,
    /// The vertical field of view, in degrees
    #[arg(long, default_value = "70", value_parser = within(1.0..=170.0))]
    fov: f32,
    /// The time of day, as `/time set` takes it. Each 24000 ticks move the moon on by a phase
    #[arg(long, value_name = "TICKS", default_value = "6000", value_parser = ticks)]
    time: f64,
    /// The world's age, which shaders read as GameTime. `/time set` and sleep do not change it
    #[arg(long, value_name = "TICKS", default_value = "0", value_parser = ticks)]
    game_time: f64,
    /// How hard it rains, from 0 to 1
    #[arg(long, value_name = "LEVEL", default_value = "0", num_args = 0..=1, default_missing_value = "1", value_parser = within(0.0..=1.0))]
    rain: f32,
    /// How stormy it is, from 0 to 1. It needs --rain too
    #[arg(long, value_name = "LEVEL", default_value = "0", num_args = 0..=1, default_missing_value = "1", value_parser = within(0.0..=1.0))]
    thunder: f32,
    /// The camera's height
    #[arg(long, value_name = "Y", default_value = "80", value_parser = within(-1e4..=1e4))]
    eye_y: f32,
    /// The camera's X
    #[arg(long, value_name = "X", default_value = "0.5", hide_short_help = true, value_parser = within(-1e5..=1e5))]
    eye_x: f32,
    /// The camera's Z
    #[arg(long, value_name = "Z", default_value = "0.5", hide_short_help = true, value_parser = within(-1e5..=1e5))]
    eye_z: f32,
    /// How many steps the player has walked, for view bobbing. 0 stands still
    #[arg(long, value_name = "STEPS", default_value = "0", value_parser = within(-1e6..=1e6))]
    bob: f32,
    /// The damage tilt, which is at most 14 in the game
    #[arg(long, value_name = "DEGREES", default_value = "0", value_parser = within(-45.0..=45.0))]
    tilt: f32,
    /// The distortion from nausea or a portal, from 0 to 1
    #[arg(long, value_name = "LEVEL", default_value = "0", hide_short_help = true, value_parser = within(0.0..=1.0))]
    nausea: f32,
    /// The render distance, in chunks
    #[arg(long, default_value = "12", value_parser = clap::value_parser!(u32).range(2..=32))]
    chunks: u32,
    /// Where the player is
    #[arg(long, default_value = Dimension::default().name(), value_parser = one_of(&Dimension::ALL, Dimension::name))]
    dimension: Dimension,
    /// What the camera is in
    #[arg(long, default_value = Medium::default().name(), value_parser = one_of(&Medium::ALL, Medium::name))]
    medium: Medium,
    /// Give the player Blindness
    #[arg(long)]
    blindness: bool,
    /// Give the player Darkness
    #[arg(long)]
    darkness: bool,
    /// Give the player Night Vision
    #[arg(long)]
    night_vision: bool,
    /// The Brightness setting, from 0 (Moody) to 1 (Bright)
    #[arg(long, default_value = "0.5", value_parser = within(0.0..=1.0))]
    gamma: f32,
    /// What falls on the ground while it rains
    #[arg(long, default_value = Precipitation::default().name(), value_parser = one_of(&Precipitation::ALL, Precipitation::name))]
    precipitation: Precipitation,
    /// Leave out the clouds over the ground
    #[arg(long)]
    no_clouds: bool,
    /// Turn Smooth Lighting off
    #[arg(long)]
    flat_light: bool,
}

impl From<SceneArgs> for Scene {
    fn from(args: SceneArgs) -> Self {
        Self {
            yaw: args.yaw,
            pitch: args.pitch,
            fov: args.fov,
            time: args.time,
            game_time: args.game_time,
            rain: args.rain,
            thunder: args.thunder,
            eye_y: args.eye_y,
            eye_x: args.eye_x,
            eye_z: args.eye_z,
            bob: args.bob,
            tilt: args.tilt,
            nausea: args.nausea,
            chunks: args.chunks,
            dimension: args.dimension,
            medium: args.medium,
            blindness: args.blindness,
            darkness: args.darkness,
            night_vision: args.night_vision,
            gamma: args.gamma,
            precipitation: args.precipitation,
            no_clouds: args.no_clouds,
            flat_light: args.flat_light,
        }
    }
}

pub fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(move |given| {
        all.iter().copied().find(|&value| name(value) == given).ok_or("no such choice")
    })
}

fn within(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let value = text.parse().ok().filter(|value| range.contains(value));
        value.ok_or(format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

fn ticks(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|ticks: &f64| ticks.abs() < 1e15).ok_or("expected a number of ticks")
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Command {
        #[command(flatten)]
        scene: SceneArgs,
    }

    #[test]
    fn a_scene_is_read_back_from_its_options() {
        let changed = Scene {
            yaw: -12.3,
            time: 13_000.5,
            eye_y: 40.1,
            medium: Medium::PowderSnow,
            no_clouds: true,
            ..Scene::default()
        };
        for scene in [Scene::default(), changed] {
            let words = [String::new()].into_iter().chain(scene.options());
            assert_eq!(Scene::from(Command::parse_from(words).scene), scene);
        }
    }
}
