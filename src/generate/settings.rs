//! Settings for the sky as a whole.

use std::path::PathBuf;

use clap::ValueEnum;
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{Mode, Number, Tick};
use crate::game::sky::day;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub mode: Mode,
    /// The compass bearing of the front picture, in degrees.
    pub heading: Number,
    /// Degrees clockwise about the middle of the front picture.
    pub roll: Number,
    pub sun: Body,
    pub moon: Body,
    pub stars: Visibility,
    /// How far rain greys the pictures, where 1 is as far as the game's own sky.
    #[serde(deserialize_with = "Number::read_up_to::<1, _>")]
    pub rain_grey: Number,
    /// The elevation, in degrees, below which the sky fades into the game's fog.
    #[serde(deserialize_with = "Number::read_up_to::<90, _>")]
    pub horizon_fog: Number,
    pub under_water: Visibility,
    /// Mode 2 holds the sky as mode 1 shows it at this time.
    pub fixed_time: Tick,
    pub anchor: Anchor,
    pub clock_rate: Number,
    pub clock_direction: Direction,
    pub clock_axis: Axis,
    pub debug_axes: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            mode: Mode::default(),
            heading: Number::ZERO,
            roll: Number::ZERO,
            sun: Body::Hide,
            moon: Body::Keep,
            stars: Visibility::Keep,
            rain_grey: Number::ONE,
            horizon_fog: Number::ZERO,
            under_water: Visibility::Hide,
            fixed_time: Tick::NOON,
            anchor: Anchor::Camera,
            clock_rate: Number::ONE,
            clock_direction: Direction::Forward,
            clock_axis: Axis::Z,
            debug_axes: false,
        }
    }
}

impl Settings {
    /// Takes a direction in the world to where it falls among the pictures of a still sky.
    pub(super) fn among_pictures(&self) -> Quat {
        let held = day::sun_angle(self.fixed_time.get().into());
        Quat::from_rotation_z(self.roll.get().to_radians())
            * Quat::from_rotation_y(self.heading.get().to_radians())
            * Quat::from_rotation_z(-held.to_radians())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Visibility {
    Keep,
    Hide,
}

/// What becomes of the sun or the moon: `keep`, `hide`, or the path of a picture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Body {
    Keep,
    Hide,
    Replace(PathBuf),
}

impl From<String> for Body {
    fn from(text: String) -> Self {
        match text.to_lowercase().as_str() {
            "keep" => Self::Keep,
            "hide" => Self::Hide,
            _ => Self::Replace(text.into()),
        }
    }
}

impl From<Body> for String {
    fn from(body: Body) -> Self {
        match body {
            Body::Keep => "keep".into(),
            Body::Hide => "hide".into(),
            Body::Replace(path) => path.display().to_string(),
        }
    }
}

/// How the shaders learn where the sun is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Anchor {
    /// From the camera: unmoved by /time set, sleep and frozen time
    Camera,
    /// From the world's age: right only while the day keeps step with it
    Clock,
    /// From the camera, and exact in every pose where a data pack pins the sun
    Pinned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    Forward,
    Backward,
}

/// One of the game's axes: x is east, y is up and z is south.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Axis {
    X,
    Y,
    Z,
}

impl Axis {
    pub(super) fn vector(self) -> Vec3 {
        Vec3::AXES[self as usize]
    }
}
