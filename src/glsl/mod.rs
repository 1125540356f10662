//! A pack's GLSL: imports expanded, preprocessed, compiled, reflected and translated for wgpu.
//!
//! [`Sources`] finds a stack's shaders and makes a [`Unit`] of each variant. Preprocessing is ours,
//! so that every token keeps its place in the user's file and no macro can grow without limit.
//! glslang then judges the tokens, in worker processes if [`use_workers`] has been called.

mod compiler;
mod explain;
mod imports;
mod input;
mod integers;
mod lexer;
pub mod model;
mod preprocess;
mod source;
mod sources;
mod text;
pub mod translate;
mod unit;
mod verdict;

pub(crate) use compiler::{Compiler, Table, warm_up, warm_up_table};
pub use compiler::{
    Failure, in_pool, on_driver, serve_as_worker, serve_as_worker_with, use_workers, warm_up_driver,
};
pub(crate) use explain::Explainer;
pub use imports::import_path;
pub use model::{Interface, Model, Variable};
pub(crate) use preprocess::{Reader, Variant};
pub use sources::Sources;
pub use unit::Unit;
pub(crate) use verdict::{Detail, Proven, Verdict, Who, loose_uniform};
