//! Everything outside a pack that decides what a frame shows.

use glam::Vec3;

use super::day;

/// The dimensions that have a sky.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Dimension {
    #[default]
    Overworld,
    End,
}

/// What the camera is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Medium {
    #[default]
    Air,
    Water,
    Lava,
    PowderSnow,
}

/// A player in the plains, and their video settings. Angles are degrees, and times are ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scene {
    /// 0 looks south, and 90 west.
    pub yaw: f32,
    /// -90 looks straight up.
    pub pitch: f32,
    /// The vertical field of view.
    pub fov: f32,
    pub eye: Vec3,
    /// The time of day, as `/time set` takes it. Each whole day moves the moon on by a phase.
    pub time: f64,
    /// The world's age, which `/time` and sleep leave alone.
    pub game_time: f64,
    /// From 0 to 1.
    pub rain: f32,
    /// From 0 to 1. As in the game, it is multiplied by `rain`.
    pub thunder: f32,
    /// Steps walked, which bob the view. 0 stands still.
    pub bob: f32,
    /// The roll from taking damage, which is at most 14 in the game.
    pub tilt: f32,
    /// The warp of nausea or a portal, from 0 to 1.
    pub nausea: f32,
    /// The render distance.
    pub chunks: u32,
    pub dimension: Dimension,
    pub medium: Medium,
    pub blindness: bool,
    pub darkness: bool,
    pub night_vision: bool,
    /// The brightness option, from 0 to 1.
    pub gamma: f32,
    /// Texels around each sprite of the atlas: one of [`SkyRules::paddings`](super::SkyRules).
    pub padding: u32,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            yaw: 0.0,
            pitch: 0.0,
            fov: 70.0,
            eye: Vec3::new(0.5, 80.0, 0.5),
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
            padding: 1,
        }
    }
}

impl Scene {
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
