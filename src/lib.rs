//! Skies for unmodded Minecraft Java: build a skybox pack, check any pack's shaders, draw them.
//!
//! Build a pack from a folder of faces, and write it:
//!
//! ```
//! use skywright::generate::Number;
//! use skywright::project::{Images, Project};
//!
//! let mut project = Project::of_images(Images::One("packs/evening".into()));
//! project.sky.heading = Number::rounded(90.0);
//! let built = project.build(&|_step, _share_done| {})?;
//! # let folder = tempfile::tempdir().unwrap();
//! # let output = folder.path().join("sky.zip");
//! built.pack.write(&output)?;
//! # Ok::<(), skywright::Error>(())
//! ```
//!
//! Check a pack for each release that it declares:
//!
//! ```
//! use skywright::check::{Options, check};
//! use skywright::pack::Pack;
//!
//! let pack = Pack::open("packs/warm-light".as_ref())?;
//! let report = check(&[pack], &Options::default());
//! for finding in &report.findings {
//!     println!("{}", finding.explained());
//! }
//! assert!(report.passes());
//! # Ok::<(), skywright::Error>(())
//! ```
//!
//! A program that checks strangers' packs should also call [`glsl::use_workers`].

#![deny(unsafe_code)]

pub mod check;
pub mod cubemap;
pub mod diagnostic;
pub mod game;
pub mod generate;
pub mod glsl;
pub mod lsp;
pub mod merge;
pub mod output;
pub mod pack;
pub mod port;
pub mod project;
#[cfg(feature = "gpu")]
pub mod render;
pub mod rewrite;
mod rule;
mod sync;
pub mod watch;
#[cfg(feature = "gpu")]
pub mod window;
#[cfg(feature = "gpu")]
pub mod world;

pub use diagnostic::{Diagnostic, Error, Result};
pub use rule::Rule;
