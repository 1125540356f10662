//! Facts about the game. Adding a release adds data here, and no `if` elsewhere.

mod backend;
mod block;
mod dialect;
mod release;
pub mod sky;
mod tables;

pub use backend::{Backend, DEPTH_FROM_ZERO, Stage};
pub use block::{Block, Member, Numeric, Std140, attribute_type};
pub use dialect::Dialect;
pub use release::{Format, Quirks, RELEASES, Release};
pub use tables::{Include, Pass, Pipeline, VanillaStage, Words};
