//! Where the sky pass differs between releases.

use super::Precision;
use super::day::{self, Track};

/// One release's way of drawing the sky.
#[derive(Clone, Copy, Debug)]
pub struct SkyRules {
    /// How the colours of the sky and the fog are rounded on their way to a shader.
    pub precision: Precision,
    /// How the fog colour is rounded when the screen is cleared with it.
    pub clear_precision: Precision,
    /// What the fog colour is multiplied by through the day.
    pub fog_color: Track<u32>,
    /// Whether depth runs from 1 at the near plane to 0, rather than from -1 to 1.
    pub reversed_depth: bool,
    /// The texels around each sprite of the atlas, as the anisotropic filtering option rises.
    pub paddings: &'static [u32],
    /// Whether the dark disc is drawn for a player under water.
    pub dark_disc_under_water: bool,
    /// Whether `core/sky_occluder` paints fog over the lower sky, in place of the dark disc.
    pub has_occluder: bool,
    /// The lightmap's `BlockFactor`, before flicker.
    pub block_light_factor: f32,
    /// The lightmap's `AmbientColor` in the Overworld.
    pub ambient_light: f32,
}

pub const V1_21_11: SkyRules = SkyRules {
    precision: Precision::Bytes,
    clear_precision: Precision::Bytes,
    fog_color: day::FOG_COLOR,
    reversed_depth: false,
    paddings: &[1],
    dark_disc_under_water: true,
    has_occluder: false,
    block_light_factor: 1.5,
    ambient_light: 1.0,
};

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

pub const V26_4: SkyRules = SkyRules { has_occluder: true, ..V26_3 };
