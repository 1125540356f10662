//! What the window starts with.

use std::path::PathBuf;

use glam::UVec2;

use super::opening::Open;
use crate::check;
use crate::game::Release;
use crate::game::sky::Scene;
use crate::generate::Mode;
use crate::render::Extras;

pub struct Config {
    pub inputs: Vec<PathBuf>,
    /// Packs that lie on top of whatever is shown.
    pub with: Vec<PathBuf>,
    pub open: Open,
    pub scene: Scene,
    /// If `None`, the newest that the packs declare.
    pub release: Option<&'static Release>,
    /// For packs that are built already.
    pub mode: Option<Mode>,
    pub size: UVec2,
    pub padding: u32,
    pub ground: bool,
    pub extras: Extras,
    /// The showcase's text as it was typed.
    pub text: String,
    /// Where the game's own files are.
    pub vanilla: check::Options,
    /// Where screenshots are saved.
    pub screenshots: PathBuf,
    /// Options to repeat in the `render` command for a view of the inputs.
    pub fixed_options: Vec<String>,
}
