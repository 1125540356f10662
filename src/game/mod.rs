//! Facts about the game. Adding a release adds data here, and no `if` elsewhere.

mod backend;
mod blend;
mod block;
mod dialect;
mod format;
mod history;
mod loader;
mod loaders;
mod names;
mod recipe;
mod release;
mod releases;
pub mod sky;
pub mod tables;

pub use backend::{Api, Backend, DEPTH_FROM_ZERO, Stage};
pub use blend::{Blend, BlendFunction, Factor, Factors};
pub use block::{Block, Member, Numeric, Std140, attribute_bytes, attribute_type};
pub use dialect::Dialect;
pub use format::Format;
pub use loader::{
    Imports, Loader, MetaRules, PostFormat, PostRules, ProgramJson, TextureRules, Uniforms,
};
pub use recipe::{Draw, Recipe, SunSpace, Timelines};
pub use release::Release;
pub use releases::{Releases, Run};
pub use tables::{Include, LooseUniform, Pipeline, Words};
