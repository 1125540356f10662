//! What the buttons, the keys and dropped files ask for.

use std::path::PathBuf;

use glam::Vec2;

use crate::generate::Mode;
use crate::world::Block;

/// Something to do once.
pub enum Action {
    SwitchMode(Mode),
    Screenshot,
    CopyCommand,
    Drop(Vec<PathBuf>),
    Choose(Purpose),
    /// Goes back to the first screen.
    New,
    OpenExample,
    /// Adds a gradient, or starts a sky with one.
    AddColors,
    /// Converts the open pack again, as it shows in this biome or else in the usual one.
    Convert(Option<String>),
    Undo,
    Redo,
    Save,
    Export,
    Install,
    /// Places a block at a point from -1 to 1 across the picture. Air removes one.
    Edit {
        point: Vec2,
        block: Block,
    },
}

/// What files are chosen for.
#[derive(Clone, Copy)]
pub enum Purpose {
    Open {
        is_folder: bool,
    },
    /// New layers.
    Layers {
        is_folder: bool,
    },
    /// Other images for the chosen layer.
    Images {
        is_folder: bool,
    },
    /// The frames of a new patch on the chosen layer.
    Strip,
    /// A picture, or a folder of phases, for the setting with this key.
    Body {
        key: &'static str,
        is_folder: bool,
    },
    /// The project's `output`.
    Output,
    /// The project's `into`.
    Into,
    Save,
    Export,
    Install,
    ServerPack,
}
