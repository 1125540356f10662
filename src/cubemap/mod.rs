//! Any sky image to six faces.

mod cube;

pub use cube::{Cubemap, Face};
