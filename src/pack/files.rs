//! The files of one pack, listed at once and read on demand.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};
use std::time::SystemTime;

use walkdir::WalkDir;

use super::archive::{self, ZipEntry};
use crate::diagnostic::{SourceFile, Span, shown};
use crate::{Diagnostic, Result, Rule};

/// A file's content, cheap to clone.
pub type Bytes = Arc<Vec<u8>>;

/// The most that one file may hold, however well it compresses.
const MAX_FILE_BYTES: u64 = 768 << 20;
/// The most that a shader or a JSON file may hold.
const MAX_TEXT_BYTES: u64 = 4 << 20;

/// Files by their `/`-separated path from the pack's root. Cloning copies no content.
///
/// A path is only ever looked up in the list that [`Self::open`] made, and links are never
/// followed, so no name that a pack holds can lead outside it.
#[derive(Clone, Debug, Default)]
pub struct Pack {
    origin: Option<PathBuf>,
    files: Arc<BTreeMap<String, Content>>,
    java_refusal: Option<String>,
}

#[derive(Clone, Debug)]
enum Content {
    Memory(Bytes),
    Disk(PathBuf),
    Link,
    /// Made when it is first read.
    Lazy(Arc<LazyLock<Bytes, Box<dyn FnOnce() -> Bytes + Send>>>),
    Zipped {
        entry: ZipEntry,
        /// Whether its name in the zip ends in `/`.
        poses_as_folder: bool,
    },
}

/// A zip's entry as it lies there, to be copied into another zip.
#[derive(Debug)]
pub struct Stored {
    pub is_deflated: bool,
    /// As the zip states it. The game does not look at it.
    pub crc32: u32,
    /// Unpacked, as the zip states it. The game does not look at it.
    pub size: u64,
    pub bytes: Bytes,
}

/// Tells a saved file from all others, and from its own earlier states, without reading it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stamp {
    file: PathBuf,
    offset: u64,
    length: u64,
    modified: SystemTime,
}

impl Pack {
    /// Lists a folder, a zip or a jar.
    pub fn open(path: &Path) -> Result<Self> {
        let listed = if path.is_dir() { list_folder(path) } else { list_zip(path) };
        let pack = listed.map_err(|cause| Diagnostic::cannot("read", path, cause))?;
        Ok(Self { origin: Some(path.to_owned()), ..pack })
    }

    /// The folder or zip that the pack was opened from.
    pub fn origin(&self) -> Option<&Path> {
        self.origin.as_deref()
    }

    /// The same files, as a pack that was not opened from anywhere.
    pub(crate) fn without_origin(&self) -> Self {
        Self { files: self.files.clone(), ..Self::default() }
    }

    /// What the user calls it.
    pub(crate) fn name(&self) -> String {
        self.origin().map_or_else(|| "the pack".into(), shown)
    }

    pub fn insert(&mut self, path: impl Into<String>, content: impl Into<Vec<u8>>) {
        Arc::make_mut(&mut self.files)
            .insert(path.into(), Content::Memory(Arc::new(content.into())));
    }

    /// Adds a file whose text is made when it is first read.
    pub(crate) fn insert_lazily(
        &mut self,
        path: String,
        make: impl FnOnce() -> String + Send + 'static,
    ) {
        let make: Box<dyn FnOnce() -> Bytes + Send> = Box::new(|| Arc::new(make().into_bytes()));
        Arc::make_mut(&mut self.files).insert(path, Content::Lazy(Arc::new(LazyLock::new(make))));
    }

    pub fn remove(&mut self, path: &str) {
        Arc::make_mut(&mut self.files).remove(path);
    }

    /// Puts the file that `other` has at `other_path` at `path`, without reading it.
    pub fn copy_from(&mut self, path: impl Into<String>, other: &Self, other_path: &str) {
        if let Some(content) = other.files.get(other_path) {
            Arc::make_mut(&mut self.files).insert(path.into(), content.clone());
        }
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

    /// The folders straight inside `folder`, as paths that end in `/`, as `folder` does.
    pub(crate) fn folders_in(&self, folder: &str) -> Vec<&str> {
        let mut folders = Vec::new();
        let mut from = folder.to_owned();
        loop {
            let mut rest = self.files.range::<str, _>((Bound::Included(&*from), Bound::Unbounded));
            let Some((path, _)) = rest.next().filter(|(path, _)| path.starts_with(folder)) else {
                return folders;
            };
            from = match path[folder.len()..].find('/') {
                Some(length) => {
                    let end = folder.len() + length;
                    folders.push(&path[..=end]);
                    // `0` comes straight after `/`, so this skips all that the folder holds.
                    format!("{}0", &path[..end])
                }
                None => format!("{path}\0"),
            };
        }
    }

    /// The paths that are symbolic links.
    pub fn links(&self) -> impl Iterator<Item = &str> {
        let links = self.files.iter().filter(|(_, content)| matches!(content, Content::Link));
        links.map(|(path, _)| path.as_str())
    }

    /// The name to show for `path`, which includes where the pack is.
    pub fn display(&self, path: &str) -> String {
        self.origin().map_or_else(|| path.to_owned(), |origin| name_in(origin, path))
    }

    pub(super) fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.files, &other.files)
    }

    /// Why the game would not open this zip, though we can.
    pub(crate) fn java_refusal(&self) -> Option<&str> {
        self.java_refusal.as_deref()
    }

    /// Whether Java finds the file when asked for it by name, but skips it in a listing
    /// (`ZipFile.getEntry`, `FilePackResources.listResources`).
    pub(crate) fn poses_as_folder(&self, path: &str) -> bool {
        matches!(self.files.get(path), Some(Content::Zipped { poses_as_folder: true, .. }))
    }

    /// `None` for a file that is only in memory.
    pub(crate) fn stamp(&self, path: &str) -> Option<Stamp> {
        let (file, offset) = match self.files.get(path)? {
            Content::Disk(file) => (file.as_path(), 0),
            Content::Zipped { entry, .. } => (entry.archive_path(), entry.offset),
            Content::Memory(_) | Content::Lazy(_) | Content::Link => return None,
        };
        let metadata = file.metadata().ok()?;
        let (length, modified) = (metadata.len(), metadata.modified().ok()?);
        Some(Stamp { file: file.to_owned(), offset, length, modified })
    }

    /// The file as it is compressed, if it lies in a zip.
    pub fn stored(&self, path: &str) -> Result<Option<Stored>> {
        let Some(Content::Zipped { entry, .. }) = self.files.get(path) else { return Ok(None) };
        let bytes = entry.packed().and_then(|packed| read_up_to(packed, u64::MAX));
        let bytes = bytes.map_err(|cause| Diagnostic::cannot("read", self.display(path), cause))?;
        Ok(Some(Stored {
            is_deflated: entry.is_deflated(),
            crc32: entry.crc32,
            size: entry.size,
            bytes: bytes.into(),
        }))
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

    /// A file as the game decodes it: UTF-8, with bad bytes replaced and any mark left in.
    pub(super) fn text(&self, path: &str, is_vanilla: bool) -> Result<Arc<SourceFile>> {
        let whole = || Span::of_file(self.display(path));
        let bytes = self.read_start(path, MAX_TEXT_BYTES + 1);
        let bytes = bytes.map_err(|error| error.at(whole()).under(Rule::PackLayout))?;
        if bytes.len() as u64 > MAX_TEXT_BYTES {
            let message = format!("this file is larger than {} MiB", MAX_TEXT_BYTES >> 20);
            return Err(Rule::Limit.error(message).at(whole()).into());
        }
        let text = String::from_utf8_lossy(&bytes).into_owned();
        Ok(SourceFile::with_owner(self.display(path), text, is_vanilla))
    }

    /// Reads at least the first `length` bytes of a file, if it has so many.
    pub fn read_start(&self, path: &str, length: u64) -> Result<Bytes> {
        let content = match self.files.get(path) {
            Some(Content::Link) => Err(io::Error::other("it is a symbolic link")),
            None => Err(io::Error::other("there is no such file")),
            Some(Content::Memory(bytes)) => return Ok(bytes.clone()),
            Some(Content::Lazy(bytes)) => return Ok(Bytes::clone(bytes)),
            Some(Content::Disk(file)) => File::open(file).and_then(|file| read_up_to(file, length)),
            Some(Content::Zipped { entry, .. }) => {
                entry.unpacked().and_then(|file| read_up_to(file, length))
            }
        };
        let bytes = content.map_err(|cause| Diagnostic::cannot("read", self.display(path), cause));
        Ok(Arc::new(bytes?))
    }
}

/// `Path::join` would drop the pack's own path before an absolute name.
pub(super) fn name_in(origin: &Path, path: &str) -> String {
    let origin = shown(origin);
    format!("{}/{path}", origin.strip_suffix('/').unwrap_or(&origin))
}

fn read_up_to(reader: impl Read, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn list_folder(root: &Path) -> io::Result<Pack> {
    let mut files = BTreeMap::new();
    let entries = WalkDir::new(root).min_depth(1).into_iter();
    for entry in entries.filter_entry(|entry| entry.file_name() != ".git") {
        let entry = entry.map_err(walk_error)?;
        let content = match entry.file_type() {
            kind if kind.is_symlink() => Content::Link,
            kind if kind.is_file() => Content::Disk(entry.path().to_owned()),
            _ => continue,
        };
        let parts = entry.path().iter().skip(root.iter().count());
        let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
        files.insert(parts.join("/"), content);
    }
    Ok(Pack { files: Arc::new(files), ..Pack::default() })
}

/// walkdir's own message has the path with the system's slashes.
pub(super) fn walk_error(error: walkdir::Error) -> io::Error {
    match (error.path(), error.io_error()) {
        (Some(path), Some(cause)) => io::Error::other(format!("`{}`: {cause}", shown(path))),
        _ => error.into(),
    }
}

fn list_zip(path: &Path) -> io::Result<Pack> {
    let listing = archive::list(path)?;
    let mut files = BTreeMap::new();
    for (name, entry) in listing.entries {
        match name.strip_suffix('/') {
            None => _ = files.insert(name, Content::Zipped { entry, poses_as_folder: false }),
            Some(_) if entry.is_empty() => {}
            Some(name) => {
                let content = Content::Zipped { entry, poses_as_folder: true };
                files.entry(name.to_owned()).or_insert(content);
            }
        }
    }
    Ok(Pack { origin: None, files: Arc::new(files), java_refusal: listing.refusal })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_that_cannot_be_listed_is_named_as_other_paths_are() {
        let error = list_folder(&Path::new("no").join("such")).unwrap_err().to_string();
        assert!(error.starts_with("`no/such`: "), "{error}");
    }
}
