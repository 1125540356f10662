//! What the game's sky pass draws, as plain numbers.

mod atmosphere;
mod attributes;
mod camera;
mod color;
pub mod day;
mod flash;
mod fog;
mod formulas;
mod lightmap;
pub mod mesh;
pub mod pass;
mod pictures;
mod random;
mod rules;
mod scene;
mod stitcher;

pub use atmosphere::Atmosphere;
pub use color::Precision;
pub use flash::EndFlash;
pub use fog::{Fog, Ramp};
pub use lightmap::Lightmap;
pub use pictures::{stand_in_end_sky, stand_in_moon_phases, stand_in_sprite, stand_in_sun};
pub use random::JavaRandom;
pub use rules::*;
pub use scene::{Dimension, Medium, Precipitation, Scene};
pub use stitcher::{COMMON_MAX_SIDE, MAX_SIDE, Stitched, stitch, vanilla_sprites};
