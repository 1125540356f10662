//! Facts about the game. Adding a release adds data here, and no `if` elsewhere.

mod dialect;
mod release;
pub mod sky;

pub use dialect::Dialect;
pub use release::{Format, RELEASES, Release};
