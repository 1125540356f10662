//! Everything outside a pack that decides what a frame shows.

use std::ops::RangeInclusive;

use clap::ValueEnum;
use glam::Vec3;
use serde::Serialize;

use super::day;

/// The dimensions that have a sky.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Dimension {
    #[default]
    Overworld,
    End,
}

/// What the camera is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Medium {
    #[default]
    Air,
    Water,
    Lava,
    PowderSnow,
}

/// What falls while it rains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Precipitation {
    #[default]
    Rain,
    Snow,
    None,
}

/// A player in the plains, and their video settings. Each field is also a command-line option.
#[derive(Clone, Copy, Debug, PartialEq, clap::Args, Serialize)]
#[command(about = None, long_about = None, next_help_heading = "Scene", allow_negative_numbers = true)]
#[serde(rename_all = "kebab-case")]
pub struct Scene {
    /// Degrees: 0 looks south, and 90 west
    #[arg(long, default_value = "0", value_parser = within(-1e5..=1e5))]
    pub yaw: f32,
    /// Degrees: -90 looks straight up
    #[arg(long, default_value = "0", value_parser = within(-90.0..=90.0))]
    pub pitch: f32,
    /// The vertical field of view, in degrees
    #[arg(long, default_value = "70", value_parser = within(1.0..=170.0))]
    pub fov: f32,
    /// Ticks, as `/time set` takes them. Each whole day moves the moon on by a phase
    #[arg(long, value_name = "TICKS", default_value = "6000", value_parser = ticks)]
    pub time: f64,
    /// The world's age, which `/time` and sleep leave alone
    #[arg(long, value_name = "TICKS", default_value = "0", value_parser = ticks)]
    pub game_time: f64,
    /// From 0 to 1
    #[arg(long, value_name = "LEVEL", default_value = "0", num_args = 0..=1, default_missing_value = "1", value_parser = within(0.0..=1.0))]
    pub rain: f32,
    /// From 0 to 1. As in the game, it is multiplied by the rain
    #[arg(long, value_name = "LEVEL", default_value = "0", num_args = 0..=1, default_missing_value = "1", value_parser = within(0.0..=1.0))]
    pub thunder: f32,
    /// The eye's height
    #[arg(long, value_name = "Y", default_value = "80", value_parser = within(-1e4..=1e4))]
    pub eye_y: f32,
    /// The eye's place on the ground, eastwards
    #[arg(long, value_name = "X", default_value = "0.5", hide_short_help = true, value_parser = within(-1e5..=1e5))]
    pub eye_x: f32,
    /// The eye's place on the ground, southwards
    #[arg(long, value_name = "Z", default_value = "0.5", hide_short_help = true, value_parser = within(-1e5..=1e5))]
    pub eye_z: f32,
    /// Steps walked, which bob the view. 0 stands still
    #[arg(long, value_name = "STEPS", default_value = "0", value_parser = within(-1e6..=1e6))]
    pub bob: f32,
    /// The roll from taking damage, which is at most 14 in the game
    #[arg(long, value_name = "DEGREES", default_value = "0", value_parser = within(-45.0..=45.0))]
    pub tilt: f32,
    /// The warp of nausea or a portal, from 0 to 1
    #[arg(long, value_name = "LEVEL", default_value = "0", hide_short_help = true, value_parser = within(0.0..=1.0))]
    pub nausea: f32,
    /// The render distance
    #[arg(long, default_value = "12", value_parser = clap::value_parser!(u32).range(2..=32))]
    pub chunks: u32,
    #[arg(long, value_enum, default_value_t)]
    pub dimension: Dimension,
    /// What the camera is in
    #[arg(long, value_enum, default_value_t)]
    pub medium: Medium,
    /// The status effect, which closes the fog in
    #[arg(long)]
    pub blindness: bool,
    /// The status effect, which closes the fog in and dims the light
    #[arg(long)]
    pub darkness: bool,
    /// The status effect, which brightens the fog and the light
    #[arg(long)]
    pub night_vision: bool,
    /// The brightness option, from 0 to 1
    #[arg(long, default_value = "0.5", value_parser = within(0.0..=1.0))]
    pub gamma: f32,
    /// What falls on the ground while it rains
    #[arg(long, value_enum, default_value_t)]
    pub precipitation: Precipitation,
    /// Leave out the clouds over the ground
    #[arg(long)]
    pub no_clouds: bool,
    /// Light each face of the ground evenly, with no smooth lighting
    #[arg(long)]
    pub flat_light: bool,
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

impl Default for Scene {
    fn default() -> Self {
        Self {
            yaw: 0.0,
            pitch: 0.0,
            fov: 70.0,
            eye_x: 0.5,
            eye_y: 80.0,
            eye_z: 0.5,
            time: day::NOON.into(),
            game_time: 0.0,
            rain: 0.0,
            thunder: 0.0,
            bob: 0.0,
            tilt: 0.0,
            nausea: 0.0,
            chunks: 12,
            dimension: Dimension::default(),
            medium: Medium::default(),
            blindness: false,
            darkness: false,
            night_vision: false,
            gamma: 0.5,
            precipitation: Precipitation::default(),
            no_clouds: false,
            flat_light: false,
        }
    }
}

impl Scene {
    pub fn eye(&self) -> Vec3 {
        Vec3::new(self.eye_x, self.eye_y, self.eye_z)
    }

    /// The render distance in blocks.
    pub fn reach(&self) -> f32 {
        self.chunks as f32 * 16.0
    }

    /// Whether the game runs the sky pass. If not, only the fog colour shows.
    pub fn shows_sky(&self) -> bool {
        matches!(self.medium, Medium::Air | Medium::Water) && !self.blindness && !self.darkness
    }

    /// The y of the world's lowest block.
    pub fn floor(&self) -> f32 {
        match self.dimension {
            Dimension::Overworld => -64.0,
            Dimension::End => 0.0,
        }
    }

    /// Rain and thunder as they take effect: the End has no weather, and thunder needs rain.
    pub fn weather(&self) -> (f32, f32) {
        match self.dimension {
            Dimension::Overworld => (self.rain, self.rain * self.thunder),
            Dimension::End => (0.0, 0.0),
        }
    }
}
