//! The files of one pack, listed at once and read on demand.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::ops::Bound;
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
    files: Arc<BTreeMap<String, Content>>,
}

#[derive(Clone, Debug)]
enum Content {
    Memory(Bytes),
    Disk(PathBuf),
    /// Never followed, so that a pack cannot lead outside itself.
    Link,
    Zipped {
        archive: Arc<Mutex<ZipArchive<BufReader<File>>>>,
        index: usize,
    },
}

impl Pack {
    /// Lists a folder, a zip or a jar.
    pub fn open(path: &Path) -> Result<Self> {
        let files = if path.is_dir() { list_folder(path) } else { list_zip(path) };
        let files = files.map_err(|cause| Diagnostic::cannot("read", path, cause))?;
        Ok(Self { origin: Some(path.to_owned()), files: Arc::new(files) })
    }

    /// The folder or zip that the pack was opened from.
    pub fn origin(&self) -> Option<&Path> {
        self.origin.as_deref()
    }

    pub fn insert(&mut self, path: impl Into<String>, content: impl Into<Vec<u8>>) {
        Arc::make_mut(&mut self.files)
            .insert(path.into(), Content::Memory(Arc::new(content.into())));
    }

    pub fn contains(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    /// Every file's path, in order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// The paths that start with `prefix`, in order.
    pub fn paths_under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        let rest = self.files.range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
        rest.map(|(path, _)| path.as_str()).take_while(move |path| path.starts_with(prefix))
    }

    /// The paths that are symbolic links.
    pub fn links(&self) -> impl Iterator<Item = &str> {
        let links = self.files.iter().filter(|(_, content)| matches!(content, Content::Link));
        links.map(|(path, _)| path.as_str())
    }

    /// The name to show for `path`, which includes where the pack is.
    pub fn display(&self, path: &str) -> String {
        self.origin().unwrap_or(Path::new("")).join(path).display().to_string()
    }

    pub fn read(&self, path: &str) -> Result<Bytes> {
        self.read_within(path, MAX_FILE_BYTES)
    }

    /// Reads a file that should hold no more than `limit` bytes.
    pub fn read_within(&self, path: &str, limit: u64) -> Result<Bytes> {
        let bytes = self.read_start(path, limit + 1)?;
        if bytes.len() as u64 > limit {
            let cause = format!("it is larger than {} MiB", limit >> 20);
            return Err(Diagnostic::cannot("read", self.display(path), cause).into());
        }
        Ok(bytes)
    }

    /// Reads at least the first `length` bytes of a file, if it has so many.
    pub fn read_start(&self, path: &str, length: u64) -> Result<Bytes> {
        let content = match self.files.get(path) {
            Some(Content::Link) => Err(io::Error::other("it is a symbolic link")),
            None => Err(io::Error::other("there is no such file")),
            Some(Content::Memory(bytes)) => Ok(bytes.clone()),
            Some(Content::Disk(file)) => File::open(file).and_then(|file| read_up_to(file, length)),
            Some(Content::Zipped { archive, index }) => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                archive
                    .by_index(*index)
                    .map_err(io::Error::from)
                    .and_then(|file| read_up_to(file, length))
            }
        };
        content.map_err(|cause| Diagnostic::cannot("read", self.display(path), cause).into())
    }
}

fn read_up_to(reader: impl Read, length: u64) -> io::Result<Bytes> {
    let mut bytes = Vec::new();
    reader.take(length).read_to_end(&mut bytes)?;
    Ok(Arc::new(bytes))
}

fn list_folder(root: &Path) -> io::Result<BTreeMap<String, Content>> {
    let mut files = BTreeMap::new();
    for entry in
        WalkDir::new(root).min_depth(1).into_iter().filter_entry(|it| it.file_name() != ".git")
    {
        let entry = entry?;
        let content = match entry.file_type() {
            kind if kind.is_symlink() => Content::Link,
            kind if kind.is_file() => Content::Disk(entry.path().to_owned()),
            _ => continue,
        };
        let parts = entry.path().iter().skip(root.iter().count());
        let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
        files.insert(parts.join("/"), content);
    }
    Ok(files)
}

fn list_zip(path: &Path) -> io::Result<BTreeMap<String, Content>> {
    let archive = ZipArchive::new(BufReader::new(File::open(path)?))?;
    let names: Vec<String> =
        archive.file_names_raw().map(|name| String::from_utf8_lossy(name).into()).collect();
    let archive = Arc::new(Mutex::new(archive));
    let files = names.into_iter().enumerate().filter(|(_, name)| !name.ends_with('/'));
    Ok(files
        .map(|(index, name)| (name, Content::Zipped { archive: archive.clone(), index }))
        .collect())
}
