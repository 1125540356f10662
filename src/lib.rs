//! Skies for unmodded Minecraft Java: build a skybox pack, check any pack's shaders, draw them.

#![deny(unsafe_code)]

pub mod check;
pub mod cubemap;
pub mod diagnostic;
pub mod game;
pub mod generate;
pub mod glsl;
pub mod output;
pub mod pack;
pub mod project;
#[cfg(feature = "gpu")]
pub mod render;
mod rule;
pub mod watch;
#[cfg(feature = "gpu")]
pub mod window;
#[cfg(feature = "gpu")]
pub mod world;

pub use diagnostic::{Diagnostic, Error, Result};
pub use rule::Rule;
