//! What a user can say about how to read a sky.

use std::fmt::{self, Display};

use clap::ValueEnum;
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
    /// Follows the convention whatever the edges say.
    pub keep_orientation: bool,
    /// Turns the top, in place of the turn that fits its edges.
    pub turn_top: Option<Turn>,
    /// Turns the bottom, in place of the turn that fits its edges.
    pub turn_bottom: Option<Turn>,
    /// Stops to add to the automatic exposure of an HDR image.
    pub exposure: Option<f32>,
    /// Resamples without blending, for pixel art.
    pub nearest: bool,
    /// The faces' exact size.
    pub face_size: Option<u32>,
    /// The size that larger faces are scaled down to, unless `face_size` is given.
    pub max_face_size: Option<u32>,
}

impl Options {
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// An equirectangular panorama, usually 2:1
    #[serde(alias = "equirectangular")]
    #[value(alias = "equirectangular")]
    Panorama,
    /// A 4:3 cross
    Cross,
    /// A 3:4 cross
    VerticalCross,
    /// A 6:1 or 1:6 strip: right, left, top, bottom, front, back
    AxisStrip,
    /// A 6:1 or 1:6 strip: front, right, back, left, top, bottom
    RingStrip,
    /// A 3:2 sheet: bottom, top, back over left, front, right
    Optifine,
    /// A 3:2 sheet: right, left, top over bottom, front, back
    Ffmpeg,
    /// Six files, where `right` is to the right of `front`
    Opengl,
    /// Six files, where `left` is to the right of `front`
    Unity,
}

impl Display for Layout {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.to_possible_value().unwrap_or_default().get_name())
    }
}

/// A clockwise turn, written in degrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize, ValueEnum)]
#[serde(try_from = "i32", into = "i32")]
pub enum Turn {
    #[value(name = "0")]
    None,
    #[value(name = "90")]
    Quarter,
    #[value(name = "180")]
    Half,
    #[value(name = "270", alias = "-90")]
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
        Self::from_str(&degrees.to_string(), false).or(Err("expected 0, 90, 180 or 270 degrees"))
    }
}
