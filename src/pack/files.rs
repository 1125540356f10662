//! The files of one pack, listed at once and read on demand.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::{Diagnostic, Result};

/// A file's content, cheap to clone.
pub type Bytes = Arc<Vec<u8>>;

/// The most that one file may hold, however well it compresses.
const MAX_FILE_BYTES: u64 = 768 << 20;

/// Files by their `/`-separated path from the pack's root. Cloning copies no content.
#[derive(Clone, Debug, Default)]
pub struct Pack {
    origin: Option<PathBuf>,
    files: BTreeMap<String, Content>,
}

#[derive(Clone, Debug)]
enum Content {
    Memory(Bytes),
    Disk(PathBuf),
    Zipped { archive: Arc<Mutex<ZipArchive<BufReader<File>>>>, index: usize },
}

impl Pack {
    /// Lists a folder, a zip or a jar.
    pub fn open(path: &Path) -> Result<Self> {
        let files = if path.is_dir() { list_folder(path) } else { list_zip(path) };
        let files = files.map_err(|cause| Diagnostic::cannot("read", path, cause))?;
        Ok(Self { origin: Some(path.to_owned()), files })
    }

    /// The folder or zip that the pack was opened from.
    pub fn origin(&self) -> Option<&Path> {
        self.origin.as_deref()
    }

    pub fn insert(&mut self, path: impl Into<String>, content: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), Content::Memory(Arc::new(content.into())));
    }

    pub fn contains(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    /// Every file's path, in order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// The name to show for `path`, which includes where the pack is.
    pub fn display(&self, path: &str) -> String {
        self.origin().unwrap_or(Path::new("")).join(path).display().to_string()
    }

    pub fn read(&self, path: &str) -> Result<Bytes> {
        let content = match self.files.get(path) {
            None => Err(io::ErrorKind::NotFound.into()),
            Some(Content::Memory(bytes)) => Ok(bytes.clone()),
            Some(Content::Disk(file)) => File::open(file).and_then(read_limited),
            Some(Content::Zipped { archive, index }) => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                archive.by_index(*index).map_err(io::Error::from).and_then(read_limited)
            }
        };
        content.map_err(|cause| Diagnostic::cannot("read", self.display(path), cause).into())
    }
}

fn read_limited(reader: impl Read) -> io::Result<Bytes> {
    let mut bytes = Vec::new();
    if reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(io::Error::other(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20)));
    }
    Ok(Arc::new(bytes))
}

fn list_folder(root: &Path) -> io::Result<BTreeMap<String, Content>> {
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(root) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let parts = entry.path().iter().skip(root.iter().count());
            let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
            files.insert(parts.join("/"), Content::Disk(entry.path().to_owned()));
        }
    }
    Ok(files)
}

fn list_zip(path: &Path) -> io::Result<BTreeMap<String, Content>> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(path)?))?;
    let names: Vec<String> = (0..archive.len())
        .map(|index| Ok(String::from_utf8_lossy(archive.by_index_raw(index)?.name_raw()).into()))
        .collect::<io::Result<_>>()?;
    let archive = Arc::new(Mutex::new(archive));
    let files = names.into_iter().enumerate().filter(|(_, name)| !name.ends_with('/'));
    Ok(files
        .map(|(index, name)| (name, Content::Zipped { archive: archive.clone(), index }))
        .collect())
}
