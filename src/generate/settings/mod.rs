//! Settings for the sky as a whole.

pub mod table;

use std::path::PathBuf;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::word::in_any_case;
use super::{Mode, Number, Tick};

in_any_case!(Daylight, BodyBlend, DatapackSun, Visibility, Anchor, Direction, Axis);

/// [`table::SETTINGS`] describes each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub mode: Mode,
    /// The compass bearing of the front picture, in degrees.
    pub heading: Number,
    /// Degrees clockwise about the middle of the front picture.
    pub roll: Number,
    pub daylight: Daylight,
    pub sun: Body,
    pub moon: Body,
    /// As a multiple of the game's.
    #[serde(deserialize_with = "Number::read_up_to::<10, _>")]
    pub sun_size: Number,
    #[serde(deserialize_with = "Number::read_up_to::<10, _>")]
    pub moon_size: Number,
    pub sun_blend: BodyBlend,
    pub moon_blend: BodyBlend,
    pub mirror_sun_and_moon: bool,
    pub stars: Visibility,
    pub clouds: Visibility,
    /// How far rain greys the pictures, where 1 is as far as the game's own sky.
    #[serde(deserialize_with = "Number::read_up_to::<1, _>")]
    pub rain_grey: Number,
    /// The elevation, in degrees, below which the sky fades into the game's fog.
    #[serde(deserialize_with = "Number::read_up_to::<90, _>")]
    pub horizon_fog: Number,
    pub under_water: Visibility,
    /// Mode 2 holds the sky as mode 1 shows it at this time.
    pub fixed_time: Tick,
    /// The first guess at the time of day in a blind pose. At noon, `fixed_time` takes its place.
    pub frozen_time: Tick,
    pub datapack_sun: DatapackSun,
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
            daylight: Daylight::Follow,
            sun: Body::Hide,
            moon: Body::Keep,
            sun_size: Number::ONE,
            moon_size: Number::ONE,
            sun_blend: BodyBlend::Add,
            moon_blend: BodyBlend::Add,
            mirror_sun_and_moon: false,
            stars: Visibility::Keep,
            clouds: Visibility::Keep,
            rain_grey: Number::ONE,
            horizon_fog: Number::ZERO,
            under_water: Visibility::Hide,
            fixed_time: Tick::NOON,
            frozen_time: Tick::NOON,
            datapack_sun: DatapackSun::Pin,
            anchor: Anchor::Camera,
            clock_rate: Number::ONE,
            clock_direction: Direction::Forward,
            clock_axis: Axis::Z,
            debug_axes: false,
        }
    }
}

impl Settings {
    pub(super) fn follows_daylight(&self) -> bool {
        self.daylight == Daylight::Follow
    }
}

/// Whether a sky darkens at night and glows at sunset, where its own layers do not see to that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "kebab-case")]
pub enum Daylight {
    Follow,
    Ignore,
}

/// What the data pack does with the sun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "kebab-case")]
pub enum DatapackSun {
    Pin,
    Keep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "kebab-case")]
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

/// How a picture of the sun or the moon is mixed with the sky behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "kebab-case")]
pub enum BodyBlend {
    Add,
    Alpha,
}

/// How the shaders learn where the sun is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "kebab-case")]
pub enum Anchor {
    /// From the camera: unmoved by `/time set`, sleep and frozen time.
    Camera,
    /// From the world's age: right only while the day keeps step with it.
    Clock,
    /// From the camera, and exact in every pose while the sun stands at the frozen time.
    Pinned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "kebab-case")]
pub enum Direction {
    Forward,
    Backward,
}

/// One of the game's axes: x is east, y is up and z is south.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "kebab-case")]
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
