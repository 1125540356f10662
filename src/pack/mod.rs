//! A pack as files: read from a folder, zip or jar, stacked as the game stacks them, and written.

mod files;
mod write;

pub use files::{Bytes, Pack};
