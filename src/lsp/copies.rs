//! The game's files where an editor can open them, which is neither in a jar nor in our memory.

use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::diagnostic::SourceFile;
use crate::output::{create_folder, folder_of, write_file};
use crate::{Diagnostic, Result};

/// The file itself if it lies on disk, and otherwise a copy at `path` in the user's cache folder.
pub fn on_disk(file: &SourceFile, path: &str) -> Result<PathBuf> {
    let real = Path::new(&file.name);
    if real.is_absolute() && real.is_file() {
        return Ok(real.to_owned());
    }
    let cache = dirs::cache_dir().ok_or_else(|| Diagnostic::error("there is no cache folder"))?;
    let mut copy = cache.join("skywright");
    // A jar is any zip that the user names, and its paths must not lead out of the folder.
    copy.extend(Path::new(path).components().filter(|part| matches!(part, Component::Normal(_))));
    if fs::read(&copy).is_ok_and(|old| old == file.text.as_bytes()) {
        return Ok(copy);
    }
    create_folder(folder_of(&copy))?;
    write_file(&copy, &file.text)?;
    Ok(copy)
}
