//! Writes a pack as a zip or a folder, whole or not at all.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Component, Path};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use super::Pack;
use crate::output::{cannot_write, folder_of, write_atomically};
use crate::{Diagnostic, Result};

/// Lists what was written into a folder, so that nothing else there is ever replaced.
pub const RECEIPT: &str = ".skywright-files.json";
/// File managers leave these in any folder that they show.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

/// Each file's checksum, by its path.
type Receipt = BTreeMap<String, u32>;

impl Pack {
    /// Writes a zip if `path` ends in `.zip`, and otherwise a folder. The same files give the same bytes.
    pub fn write(&self, path: &Path) -> Result<()> {
        if is_zip(path) {
            write_atomically(path, |file| file.write_all(&self.zipped()?))
        } else {
            ensure_ours(path)?;
            self.write_folder(path).map_err(|cause| cannot_write(path, &cause))
        }
    }

    fn contents(&self) -> impl Iterator<Item = io::Result<(&str, super::Bytes)>> {
        let paths = self.paths().filter(|&path| path != RECEIPT);
        paths.map(|path| Ok((path, self.read(path).map_err(io::Error::other)?)))
    }

    /// In memory, since `ZipWriter` prints to standard error when a disk fails under it.
    fn zipped(&self) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for content in self.contents() {
            let (path, bytes) = content?;
            let method = if path.ends_with(".png") {
                CompressionMethod::Stored
            } else {
                CompressionMethod::Deflated
            };
            let options = SimpleFileOptions::default()
                .compression_method(method)
                .last_modified_time(DateTime::default())
                .system(zip::System::Unix);
            zip.start_file(path, options)?;
            zip.write_all(&bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    fn write_folder(&self, path: &Path) -> io::Result<()> {
        // Replacing what a link points to keeps the link, which often leads into the game's folder.
        let path = &path.canonicalize().unwrap_or_else(|_| path.components().collect());
        let staging = tempfile::Builder::new().prefix(".skywright-").tempdir_in(folder_of(path))?;
        let (new, old) = (staging.path().join("new"), staging.path().join("old"));
        let mut receipt = Receipt::new();
        for content in self.contents() {
            let (name, bytes) = content?;
            if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
                return Err(io::ErrorKind::InvalidFilename.into());
            }
            fs::create_dir_all(folder_of(&new.join(name)))?;
            fs::write(new.join(name), &*bytes)?;
            receipt.insert(name.to_owned(), crc32fast::hash(&bytes));
        }
        fs::write(new.join(RECEIPT), serde_json::to_vec_pretty(&receipt)?)?;

        if path.exists() {
            fs::rename(path, &old)?;
        }
        fs::rename(&new, path).inspect_err(|_| drop(fs::rename(&old, path)))
    }
}

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Refuses a folder that holds anything but what was last written there.
fn ensure_ours(folder: &Path) -> Result<()> {
    let refuse = |cause: String| {
        let hint = "choose another output, or move the old one away";
        Err(Diagnostic::cannot("replace", folder, cause).hint(hint).into())
    };
    if !folder.exists() {
        return Ok(());
    }
    if !folder.is_dir() {
        return refuse(
            "it is a file, and only a name that ends in `.zip` is written as one".into(),
        );
    }
    let receipt = fs::read(folder.join(RECEIPT)).unwrap_or_default();
    let receipt: Receipt = serde_json::from_slice(&receipt).unwrap_or_default();
    for entry in walkdir::WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        let entry = entry.map_err(|cause| Diagnostic::cannot("read", folder, cause))?;
        let name = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        let name = name.to_string_lossy().replace('\\', "/");
        if entry.file_type().is_dir()
            || name == RECEIPT
            || LITTER.iter().any(|&litter| entry.file_name() == litter)
        {
            continue;
        }
        let checksum = || fs::read(entry.path()).ok().map(|bytes| crc32fast::hash(&bytes));
        match receipt.get(&name) {
            None => return refuse(format!("Skywright did not write `{name}`")),
            Some(&written) if checksum() != Some(written) => {
                return refuse(format!("`{name}` was edited after it was built"));
            }
            Some(_) => {}
        }
    }
    Ok(())
}
