//! What a user can say about how to read a sky.

use std::fmt::{self, Display};
use std::str::FromStr;

use glam::{UVec2, uvec2};
use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize};

use crate::{Diagnostic, Result};

/// The most texels along a face's side.
pub const MAX_FACE_SIZE: u32 = 8192;

/// The most stops that [`Options::exposure`] can add or take away.
const MAX_EXPOSURE: f32 = 20.0;

/// How to read a sky. The default works everything out from the files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// Fixes which part of an image, or which file, is which face.
    pub layout: Option<Layout>,
    /// Chooses among several skies in a folder or zip, by a name from [`super::list_sets`].
    pub set: Option<String>,
    /// Takes numbered or listed skies for frames, even if nothing else says that they are.
    pub are_frames: bool,
    /// Follows the convention whatever the edges say, and corrects and refuses nothing by them.
    pub keep_orientation: bool,
    /// Whether the images are stored upside down, in place of what their edges and colours say.
    pub upside_down: Option<bool>,
    /// Turns the top, in place of the turn that fits its edges.
    pub turn_top: Option<Turn>,
    /// Turns the bottom, in place of the turn that fits its edges.
    pub turn_bottom: Option<Turn>,
    /// Stops to add to the automatic exposure of an HDR image.
    pub exposure: Option<f32>,
    /// Exposes an HDR image as a night, unless `exposure` is given.
    pub is_night: bool,
    /// Takes colours as sRGB whatever the file's colour profile says, as the game does.
    pub ignore_profile: bool,
    /// Resamples without blending, for pixel art.
    pub nearest: bool,
    /// The faces' exact size.
    pub face_size: Option<u32>,
    /// The size that larger faces are scaled down to, unless `face_size` is given.
    pub max_face_size: Option<u32>,
}

impl Options {
    /// The most texels that a face can end up with along its side.
    pub(super) fn largest_face(&self) -> u32 {
        self.face_size.or(self.max_face_size).unwrap_or(MAX_FACE_SIZE).clamp(1, MAX_FACE_SIZE)
    }

    pub(super) fn validate(&self) -> Result<()> {
        if let Some(size) = self.face_size.filter(|size| !(1..=MAX_FACE_SIZE).contains(size)) {
            let message = format!("a face size of {size} px is outside 1 to {MAX_FACE_SIZE}");
            return Err(Diagnostic::error(message).into());
        }
        let allowed = -MAX_EXPOSURE..=MAX_EXPOSURE;
        if let Some(stops) = self.exposure.filter(|stops| !allowed.contains(stops)) {
            let message = format!("an exposure of {stops} is outside ±{MAX_EXPOSURE} stops");
            return Err(Diagnostic::error(message).into());
        }
        Ok(())
    }
}

/// Where each face is, in one image or among six files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    #[serde(alias = "equirectangular")]
    Panorama,
    HalfPanorama,
    Fisheye,
    Cross,
    VerticalCross,
    AxisStrip,
    RingStrip,
    Optifine,
    Ffmpeg,
    Opengl,
    Unity,
}

impl Layout {
    pub const ALL: [Self; 11] = [
        Self::Panorama,
        Self::HalfPanorama,
        Self::Fisheye,
        Self::Cross,
        Self::VerticalCross,
        Self::AxisStrip,
        Self::RingStrip,
        Self::Optifine,
        Self::Ffmpeg,
        Self::Opengl,
        Self::Unity,
    ];

    /// The width and height of its picture, or of each face's, in some unit.
    pub(super) const fn usual_shape(self) -> UVec2 {
        match self {
            Self::Panorama => uvec2(2, 1),
            Self::HalfPanorama => uvec2(4, 1),
            Self::Fisheye | Self::Opengl | Self::Unity => uvec2(1, 1),
            Self::Cross => uvec2(4, 3),
            Self::VerticalCross => uvec2(3, 4),
            Self::AxisStrip | Self::RingStrip => uvec2(6, 1),
            Self::Optifine | Self::Ffmpeg => uvec2(3, 2),
        }
    }

    /// As it is written in `skywright.toml` and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Panorama => "panorama",
            Self::HalfPanorama => "half-panorama",
            Self::Fisheye => "fisheye",
            Self::Cross => "cross",
            Self::VerticalCross => "vertical-cross",
            Self::AxisStrip => "axis-strip",
            Self::RingStrip => "ring-strip",
            Self::Optifine => "optifine",
            Self::Ffmpeg => "ffmpeg",
            Self::Opengl => "opengl",
            Self::Unity => "unity",
        }
    }

    /// A line for someone who is choosing a layout.
    pub fn description(self) -> &'static str {
        match self {
            Self::Panorama => "An equirectangular panorama, usually 2:1",
            Self::HalfPanorama => "The upper half of a panorama, usually 4:1",
            Self::Fisheye => "A round view straight up, with the horizon at its rim",
            Self::Cross => "A 4:3 cross, with or without its bottom",
            Self::VerticalCross => "A 3:4 cross",
            Self::AxisStrip => "A 6:1 or 1:6 strip: right, left, top, bottom, front, back",
            Self::RingStrip => "A 6:1 or 1:6 strip: front, right, back, left, top, bottom",
            Self::Optifine => "A 3:2 sheet: bottom, top, back over left, front, right",
            Self::Ffmpeg => "A 3:2 sheet: right, left, top over bottom, front, back",
            Self::Opengl => "Six files, where `right` is to the right of `front`",
            Self::Unity => "Six files, where `left` is to the right of `front`",
        }
    }
}

impl Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Layout {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(name.to_lowercase().into_deserializer())
    }
}

/// A clockwise turn, written in degrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(try_from = "i32", into = "i32")]
pub enum Turn {
    None,
    Quarter,
    Half,
    ThreeQuarters,
}

impl From<Turn> for i32 {
    fn from(turn: Turn) -> Self {
        turn as Self * 90
    }
}

impl TryFrom<i32> for Turn {
    type Error = &'static str;

    fn try_from(degrees: i32) -> Result<Self, Self::Error> {
        match degrees {
            0 => Ok(Self::None),
            90 => Ok(Self::Quarter),
            180 => Ok(Self::Half),
            270 | -90 => Ok(Self::ThreeQuarters),
            _ => Err("expected 0, 90, 180 or 270 degrees"),
        }
    }
}
