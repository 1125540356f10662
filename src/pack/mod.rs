//! A pack as files: read from a folder, zip or jar, stacked as the game stacks them, and written.

mod archive;
pub mod atlas;
mod files;
mod home;
mod id;
pub mod json;
mod meta;
mod pattern;
pub mod post;
pub mod program;
mod stack;
pub(crate) mod texture;
mod vanilla;
mod write;

pub use files::{Bytes, Pack, Stored};
pub use home::Home;
pub use id::{Id, is_legal_path};
pub use meta::{Formats, META, Manifest, Meta, Overlay, PackKind, formats_of};
pub use stack::{Resource, Stack};
pub use vanilla::{Vanilla, game_folder};
pub use write::{Overwrite, RECEIPT, datapack_path, is_zip};
