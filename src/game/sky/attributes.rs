//! What the time of day and the weather decide, whether by timeline or by formula.

use glam::Vec4;

/// The game's `visual/` attributes, with channels from 0 to 255.
#[derive(Clone, Copy)]
pub(super) struct Attributes {
    pub sky: Vec4,
    pub fog: Vec4,
    pub sunrise: Vec4,
    pub clouds: Vec4,
    pub star_brightness: f32,
    pub sky_light: Vec4,
    pub sky_light_factor: f32,
}
