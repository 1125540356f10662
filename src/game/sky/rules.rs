//! Where the sky pass differs between releases.
//!
//! It is read from the class `LevelRenderer` up to 1.21.1 and `SkyRenderer` after, with
//! `FogRenderer` and `ClientLevel`. No client was seen for 1.20.5, 1.20.6, 1.21.2, 1.21.3 or 1.21.5.

use super::day::{self, Track};
use super::{Dimension, Precision, formulas};

/// How far clouds reach at the default cloud distance, in blocks.
pub(super) const CLOUD_RANGE: f32 = 2048.0;

/// What decides one release's picture, beyond its [`Recipe`](crate::game::Recipe).
#[derive(Clone, Copy, Debug)]
pub struct SkyRules {
    pub stars: StarCorners,
    /// Whether the day follows the timeline `minecraft:day`, rather than formulas in the code.
    pub has_timelines: bool,
    /// How the colours of the sky and the fog are rounded on their way to a shader.
    pub precision: Precision,
    /// How the fog colour is rounded when the screen is cleared with it.
    pub clear_precision: Precision,
    /// What the timeline multiplies the fog colour by through the day.
    pub fog_color: Track<u32>,
    /// Whether fog is the block `Fog`, rather than one ramp in loose uniforms.
    pub has_fog_block: bool,
    /// The farthest that the sky disc fades, whatever the render distance.
    pub sky_fog_limit: f32,
    /// The nearest that the far plane comes, so that it takes in the clouds.
    pub least_far_plane: f32,
    /// Whether depth runs from 1 at the near plane to 0, rather than from -1 to 1.
    pub reversed_depth: bool,
    /// Whether the pass is left out in lava, in powder snow and for a blinded player.
    pub skips_hidden_sky: bool,
    /// The y of the Overworld's lowest block.
    pub overworld_floor: f32,
    /// The texels around each sprite of the atlas, as the anisotropic filtering option rises.
    /// It is empty where the sun and the moon are plain textures.
    pub paddings: &'static [u32],
    /// How far the dark disc is raised.
    pub dark_disc_lift: f32,
    /// Whether the dark disc is drawn for a player under water.
    pub dark_disc_under_water: bool,
    /// Whether far terrain fades into the sky as it was drawn, at the default video settings.
    pub has_improved_fog: bool,
    /// Whether each side of the box around the End is a draw of its own.
    pub draws_end_by_side: bool,
    /// The lightmap's `BlockFactor`, before flicker.
    pub block_light_factor: f32,
    /// The lightmap's `AmbientColor` in the Overworld.
    pub ambient_light: f32,
}

/// How a star's quad is built around its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StarCorners {
    /// A square about the place, from its lower left.
    FromLeft,
    /// Each corner is added to the last, which makes a smaller square beside the place.
    Summed,
    /// A square about the place, from its lower right.
    FromRight,
}

impl SkyRules {
    /// Degrees from the zenith, towards the west.
    pub fn sun_angle(&self, time: f64) -> f32 {
        if self.has_timelines { day::sun_angle(time) } else { formulas::sun_angle(time) }
    }

    /// The y of the lowest block in `dimension`.
    pub fn floor(&self, dimension: Dimension) -> f32 {
        match dimension {
            Dimension::Overworld => self.overworld_floor,
            Dimension::End => 0.0,
        }
    }
}

pub const V1_17: SkyRules = SkyRules {
    stars: StarCorners::FromLeft,
    has_timelines: false,
    precision: Precision::Floats,
    clear_precision: Precision::Floats,
    fog_color: day::FOG_COLOR,
    has_fog_block: false,
    sky_fog_limit: f32::INFINITY,
    least_far_plane: 0.0,
    reversed_depth: false,
    skips_hidden_sky: false,
    overworld_floor: 0.0,
    paddings: &[],
    dark_disc_lift: 12.0,
    dark_disc_under_water: true,
    has_improved_fog: false,
    draws_end_by_side: true,
    block_light_factor: 1.5,
    ambient_light: 1.0,
};

pub const V1_18: SkyRules = SkyRules { overworld_floor: -64.0, ..V1_17 };

pub const V1_18_2: SkyRules = SkyRules { skips_hidden_sky: true, ..V1_18 };

pub const V1_21: SkyRules = SkyRules { stars: StarCorners::Summed, ..V1_18_2 };

pub const V1_21_2: SkyRules = SkyRules {
    stars: StarCorners::FromRight,
    precision: Precision::Bytes,
    // The lift goes to a stack of poses that the draw never reads.
    dark_disc_lift: 0.0,
    ..V1_21
};

pub const V1_21_4: SkyRules = SkyRules { draws_end_by_side: false, ..V1_21_2 };

pub const V1_21_5: SkyRules =
    SkyRules { clear_precision: Precision::Bytes, dark_disc_lift: 12.0, ..V1_21_4 };

pub const V1_21_6: SkyRules =
    SkyRules { has_fog_block: true, least_far_plane: CLOUD_RANGE, ..V1_21_5 };

pub const V1_21_11: SkyRules =
    SkyRules { has_timelines: true, sky_fog_limit: 512.0, paddings: &[1], ..V1_21_6 };

pub const V26_1: SkyRules = SkyRules {
    paddings: &[1, 2, 4],
    block_light_factor: 1.4,
    ambient_light: 10.0 / 255.0,
    ..V1_21_11
};

pub const V26_2: SkyRules = SkyRules {
    clear_precision: Precision::Floats,
    fog_color: day::FOG_COLOR_26_2,
    reversed_depth: true,
    dark_disc_under_water: false,
    ..V26_1
};

pub const V26_3: SkyRules =
    SkyRules { precision: Precision::Floats, fog_color: day::FOG_COLOR, ..V26_2 };

pub const V26_4: SkyRules = SkyRules { has_improved_fog: true, ..V26_3 };
