//! Everything outside a pack that decides what a frame shows.

use glam::Vec3;
use serde::Serialize;
use serde_json::{Map, Value};

use super::day;

/// The dimensions that have a sky.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Dimension {
    #[default]
    Overworld,
    End,
}

impl Dimension {
    pub const ALL: [Self; 2] = [Self::Overworld, Self::End];

    pub fn name(self) -> &'static str {
        match self {
            Self::Overworld => "overworld",
            Self::End => "end",
        }
    }
}

/// What the camera is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Medium {
    #[default]
    Air,
    Water,
    Lava,
    PowderSnow,
}

impl Medium {
    pub const ALL: [Self; 4] = [Self::Air, Self::Water, Self::Lava, Self::PowderSnow];

    pub fn name(self) -> &'static str {
        match self {
            Self::Air => "air",
            Self::Water => "water",
            Self::Lava => "lava",
            Self::PowderSnow => "powder-snow",
        }
    }
}

/// What falls while it rains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Precipitation {
    #[default]
    Rain,
    Snow,
    None,
}

impl Precipitation {
    pub const ALL: [Self; 3] = [Self::Rain, Self::Snow, Self::None];

    pub fn name(self) -> &'static str {
        match self {
            Self::Rain => "rain",
            Self::Snow => "snow",
            Self::None => "none",
        }
    }
}

/// A player in the plains, and their video settings. Each field is also a command-line option.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Scene {
    /// Degrees: 0 looks south, and 90 west.
    pub yaw: f32,
    /// Degrees: -90 looks straight up.
    pub pitch: f32,
    /// The vertical field of view, in degrees.
    pub fov: f32,
    /// Ticks, as `/time set` takes them. Each whole day moves the moon on by a phase.
    pub time: f64,
    /// The world's age, which `/time` and sleep leave alone.
    pub game_time: f64,
    /// From 0 to 1.
    pub rain: f32,
    /// From 0 to 1. As in the game, it is multiplied by the rain.
    pub thunder: f32,
    /// The eye's height.
    pub eye_y: f32,
    /// The eye's place on the ground, eastwards.
    pub eye_x: f32,
    /// The eye's place on the ground, southwards.
    pub eye_z: f32,
    /// Steps walked, which bob the view. 0 stands still.
    pub bob: f32,
    /// The roll from taking damage, which is at most 14 in the game.
    pub tilt: f32,
    /// The warp of nausea or a portal, from 0 to 1.
    pub nausea: f32,
    /// The render distance.
    pub chunks: u32,
    pub dimension: Dimension,
    /// What the camera is in.
    pub medium: Medium,
    /// The status effect, which closes the fog in.
    pub blindness: bool,
    /// The status effect, which closes the fog in and dims the light.
    pub darkness: bool,
    /// The status effect, which brightens the fog and the light.
    pub night_vision: bool,
    /// The brightness option, from 0 to 1.
    pub gamma: f32,
    /// What falls on the ground while it rains.
    pub precipitation: Precipitation,
    /// Leave out the clouds over the ground.
    pub no_clouds: bool,
    /// Light each face of the ground evenly, with no smooth lighting.
    pub flat_light: bool,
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
    /// The command-line option for each field that is not at its default.
    pub fn options(&self) -> Vec<String> {
        // Going through text keeps an `f32` in its own shortest digits.
        let fields = |scene: &Self| -> Map<String, Value> {
            serde_json::to_string(scene)
                .and_then(|text| serde_json::from_str(&text))
                .unwrap_or_default()
        };
        let defaults = fields(&Self::default());
        let changed =
            fields(self).into_iter().filter(|(name, value)| defaults.get(name) != Some(value));
        let options = changed.map(|(name, value)| match value {
            Value::Bool(_) => format!("--{name}"),
            Value::String(word) => format!("--{name}={word}"),
            number => format!("--{name}={number}"),
        });
        options.collect()
    }

    pub fn eye(&self) -> Vec3 {
        Vec3::new(self.eye_x, self.eye_y, self.eye_z)
    }

    /// The render distance in blocks.
    pub fn reach(&self) -> f32 {
        self.chunks as f32 * 16.0
    }

    /// Whether the player can see as far as the sky. If not, only the fog colour shows.
    pub fn shows_sky(&self) -> bool {
        matches!(self.medium, Medium::Air | Medium::Water) && !self.blindness && !self.darkness
    }

    /// Rain and thunder as they take effect: the End has no weather, and thunder needs rain.
    pub fn weather(&self) -> (f32, f32) {
        match self.dimension {
            Dimension::Overworld => (self.rain, self.rain * self.thunder),
            Dimension::End => (0.0, 0.0),
        }
    }
}
