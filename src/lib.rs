//! Skies for unmodded Minecraft Java: build a skybox pack, check any pack's shaders, draw them.

#![deny(unsafe_code)]

pub mod check;
pub mod cubemap;
pub mod diagnostic;
pub mod game;
pub mod generate;
#[allow(unsafe_code)]
pub mod glsl;
pub mod output;
pub mod pack;
#[cfg(feature = "gpu")]
pub mod render;
#[cfg(feature = "gpu")]
pub mod window;
#[cfg(feature = "gpu")]
pub mod world;

pub use diagnostic::{Diagnostic, Error, Result};
