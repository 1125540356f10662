//! The images in a folder, a zip or a list of files.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::file::{ImageFile, is_image_name};
use super::names;
use crate::pack::{Pack, RECEIPT};
use crate::{Diagnostic, Result};

/// Deep enough for the title panorama in a resource pack in a folder.
const MAX_DEPTH: usize = 8;

pub struct Entry {
    /// From the place that was searched.
    pub path: PathBuf,
    pub file: ImageFile,
}

/// The images in a folder or a zip.
pub fn of_place(place: &Path) -> Result<Vec<Entry>> {
    let entries = if place.is_dir() { of_folder(place)? } else { of_zip(place)? };
    Ok(images_among(entries))
}

pub fn of_files(paths: &[PathBuf]) -> Result<Vec<Entry>> {
    let names: BTreeSet<_> = paths.iter().map(|path| path.file_name()).collect();
    // Where names repeat, the folders tell the files apart.
    let parts = if names.len() < paths.len() { 2 } else { 1 };
    let mut entries = Vec::new();
    for path in paths {
        path.metadata().map_err(|cause| Diagnostic::cannot("read", path, cause))?;
        let mut ending: Vec<_> = path.ancestors().filter_map(Path::file_name).take(parts).collect();
        ending.reverse();
        entries.push(Entry { path: ending.into_iter().collect(), file: path.into() });
    }
    Ok(images_among(entries))
}

fn of_zip(place: &Path) -> Result<Vec<Entry>> {
    let pack = Arc::new(Pack::open(place)?);
    // Some Windows tools write backslashes into zips.
    let entry = |path: &str| Entry {
        path: path.replace('\\', "/").into(),
        file: ImageFile::in_pack(&pack, path),
    };
    Ok(pack.paths().map(entry).collect())
}

fn of_folder(place: &Path) -> Result<Vec<Entry>> {
    let root = place.read_dir().and_then(|_| place.canonicalize());
    let root = root.map_err(|cause| Diagnostic::cannot("read", place, cause))?;
    let walk = WalkDir::new(place).min_depth(1).max_depth(MAX_DEPTH).sort_by_file_name();
    // A pack that was built into the folder holds no sky to build again.
    let is_passed_over =
        |entry: &DirEntry| is_hidden(entry.file_name()) || entry.path().join(RECEIPT).exists();
    let mut entries = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| !is_passed_over(entry)).flatten() {
        if !entry.file_type().is_dir() {
            let path = entry.path();
            let leads_out = entry.path_is_symlink()
                && path.canonicalize().is_ok_and(|target| !target.starts_with(&root));
            let file = if leads_out { ImageFile::LinkOut } else { ImageFile::Disk };
            let inner = path.strip_prefix(place).unwrap_or(path);
            entries.push(Entry { path: inner.into(), file: file(path.into()) });
        }
    }
    Ok(entries)
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

fn images_among(mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.retain(|entry| is_image_name(&entry.path) && !entry.path.iter().any(is_hidden));
    name_by_face_folders(&mut entries);
    entries
}

/// Where each face has a folder of frames, lists `north/0001.png` as `0001/north.png`.
fn name_by_face_folders(entries: &mut [Entry]) {
    let folders: BTreeSet<_> = entries.iter().filter_map(|entry| entry.path.parent()).collect();
    let folders: Vec<_> = folders.into_iter().collect();
    let mut groups = names::group(&folders);
    groups.retain(|group| !group.scheme.is_numbered() && group.count() >= 5);
    let members = groups.iter().flat_map(|group| &group.members);
    let face_folders: BTreeSet<_> = members.map(|&index| folders[index].to_owned()).collect();
    for Entry { path, .. } in entries {
        if let Some(folder) = path.parent().filter(|&folder| face_folders.contains(folder)) {
            let face = Path::new(folder.file_name().unwrap_or_default());
            let face = face.with_added_extension(path.extension().unwrap_or_default());
            *path = folder.with_file_name(names::stem(path)).join(face);
        }
    }
}
