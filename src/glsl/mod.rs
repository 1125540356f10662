//! A pack's GLSL: imports expanded, preprocessed, compiled, reflected and translated for wgpu.
//!
//! Preprocessing is ours, so that every token keeps its place in the user's file and no macro can
//! grow without limit. glslang then judges the tokens.

mod explain;
#[allow(unsafe_code)]
mod glslang;
mod lexer;
pub mod model;
mod moj_import;
mod preprocess;
mod sources;
mod text;
pub mod translate;
mod unit;
pub mod watchdog;

pub use explain::{explain, loose_uniform};
pub use glslang::{Refusal, compile, exit, in_pool, warm_up};
pub use model::{Interface, Model, Variable};
pub use preprocess::DRAW_PARAMETERS;
pub use sources::Sources;
pub use unit::Unit;
