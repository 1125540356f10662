//! A pack as files: read from a folder, zip or jar, stacked as the game stacks them, and written.

pub mod atlas;
mod files;
mod id;
pub mod json;
mod meta;
mod stack;
mod vanilla;
mod write;

pub use files::{Bytes, Pack};
pub use id::{Id, is_legal_path};
pub use meta::{META, Meta};
pub use stack::{Resource, Stack};
pub use vanilla::{Vanilla, game_folder};
pub use write::{Overwrite, RECEIPT, is_zip};
