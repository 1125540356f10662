//! The pack that a file on disk belongs to.

use std::path::{Path, PathBuf};

use super::META;
use super::files::name_in;
use crate::output::folder_of;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home {
    /// The nearest folder above the file that holds a `pack.mcmeta`.
    pub root: PathBuf,
    /// The file's path from there, with `/` between folders.
    pub path: String,
}

impl Home {
    /// The file need not exist yet. The root is spelled so that it starts as `file` does.
    pub fn of(file: &Path) -> Option<Self> {
        let mut root = folder_of(file).to_owned();
        let mut parts = vec![file.file_name()?.to_owned()];
        while !root.join(META).is_file() {
            if let Some(name) = root.file_name() {
                parts.push(name.to_owned());
                root = folder_of(&root).to_owned();
            } else {
                // It is `.`, ends in `..`, or is the top of the disk.
                parts.push(root.canonicalize().ok()?.file_name()?.to_owned());
                root.push("..");
            }
        }
        let parts: Vec<_> = parts.iter().rev().map(|part| part.to_string_lossy()).collect();
        Some(Self { root, path: parts.join("/") })
    }

    /// The file's name in diagnostics.
    pub fn name(&self) -> String {
        name_in(&self.root, &self.path)
    }
}
