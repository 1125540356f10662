//! Writes a pack as a zip or a folder, whole or not at all, and never over someone's work.

mod archive;
mod folder;
mod seal;

use std::path::{Path, PathBuf};

pub use folder::RECEIPT;

use super::Pack;
use crate::output::{cannot_write, write_atomically};
use crate::{Diagnostic, Result};

/// What an output may take the place of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// Only what Skywright wrote, if no one has changed it since.
    Untouched,
    /// Any zip, and any folder that holds a pack.
    AnyPack,
}

impl Overwrite {
    /// Refuses if a pack may not be written to `path`. Nothing is changed.
    pub fn permit(self, path: &Path) -> Result<()> {
        if !path.exists() {
            return Ok(());
        }
        if !is_zip(path) {
            folder::ensure_dispensable(path)?;
        } else if !path.is_file() {
            return Err(Diagnostic::cannot("replace", path, "it is not a plain file").into());
        }
        if self == Self::AnyPack {
            return Ok(());
        }
        let objection = if is_zip(path) { seal::objection(path) } else { folder::objection(path) };
        match objection.map_err(|cause| Diagnostic::cannot("read", path, cause))? {
            None => Ok(()),
            Some(cause) => Err(Diagnostic::cannot("replace", path, cause)
                .hint("choose another output, or pass `--force` to replace it anyway")
                .into()),
        }
    }
}

impl Pack {
    /// Writes a zip if `path` ends in `.zip`, and otherwise a folder. The same files give the same
    /// bytes. An earlier output is replaced, unless it was changed since.
    pub fn write(&self, path: &Path) -> Result<()> {
        self.write_over(path, Overwrite::Untouched)
    }

    /// As [`Self::write`], with a choice of what may be replaced.
    pub fn write_over(&self, path: &Path, overwrite: Overwrite) -> Result<()> {
        overwrite.permit(path)?;
        if is_zip(path) {
            write_atomically(path, |file| archive::write(self, file).map(drop))
        } else {
            folder::write(self, path).map_err(|cause| cannot_write(path, &cause))
        }
    }

    /// How many bytes it takes as a zip.
    pub fn zipped_size(&self) -> Result<u64> {
        archive::write(self, std::io::sink())
            .map_err(|cause| Diagnostic::error(cause.to_string()).into())
    }

    /// The receipt of the folder that a pack was opened from is no part of the pack.
    fn paths_to_write(&self) -> impl Iterator<Item = &str> {
        self.paths().filter(|&path| path != RECEIPT)
    }
}

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Where the data pack goes that belongs to the pack at `output`.
pub fn datapack_path(output: &Path) -> PathBuf {
    let (start, ending) = if is_zip(output) {
        (output.file_stem(), "-datapack.zip")
    } else {
        (output.file_name(), "-datapack")
    };
    let mut name = start.unwrap_or_default().to_owned();
    name.push(ending);
    output.with_file_name(name)
}
