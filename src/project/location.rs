//! Where a project's pictures are: on the disk, or in a pack.
//!
//! A picture in a pack has the path `PACK::name`. Only `PACK` is ever given to the file system. The
//! name is looked up among the pack's own files, so no name and no link can lead out of the pack.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::cubemap::ImageFile;
use crate::diagnostic::{SourceFile, shown};
use crate::pack::Pack;
use crate::{Diagnostic, Result};

/// No file on Windows can have this in its name.
const SEPARATOR: &str = "::";

/// The path of the file `name` in the zip or folder at `pack`.
pub fn in_pack(pack: &Path, name: &str) -> PathBuf {
    let pack: PathBuf = pack.components().collect();
    format!("{}{SEPARATOR}{name}", pack.display()).into()
}

fn split(path: &Path) -> Option<(&Path, &str)> {
    let (pack, name) = path.to_str()?.split_once(SEPARATOR)?;
    Some((Path::new(pack), name))
}

/// Changes the part of `path` that is on the disk.
pub fn moved(path: &Path, change: impl Fn(&Path) -> PathBuf) -> PathBuf {
    match split(path) {
        Some((pack, name)) => in_pack(&change(pack), name),
        None => change(path),
    }
}

/// The pack that `path` leads into, or else `path`. A zip may also be named as if it were a folder.
pub fn on_disk(path: &Path) -> &Path {
    if let Some((pack, _)) = split(path) {
        return pack;
    }
    path.ancestors().find(|part| part.exists()).filter(|part| part.is_file()).unwrap_or(path)
}

/// The file that no output may replace, if the picture at `path` is to stay as it is.
pub fn holder(path: &Path) -> PathBuf {
    match split(path) {
        Some((pack, name)) if pack.is_dir() => pack.join(name),
        _ => on_disk(path).to_owned(),
    }
}

/// A name as packs mean it. Many are made on disks that ignore letter case, or zipped with `\`.
pub fn plain(name: &str) -> String {
    name.replace('\\', "/").to_lowercase()
}

/// Whether `path` ends in one of `extensions`, in any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}

/// A folder's name, or a file's without its extension.
pub fn name_of(path: &Path) -> String {
    // `.` and `..` have no name of their own.
    let whole = match path.file_name() {
        Some(_) => path.to_owned(),
        None => path.canonicalize().unwrap_or_default(),
    };
    let name = if whole.is_dir() { whole.file_name() } else { whole.file_stem() };
    name.map_or("sky".into(), |name| name.to_string_lossy().into())
}

/// The text of the file at `path`, which may hold no more than `max_kib` KiB.
pub fn read_text(path: &Path, max_kib: u64) -> Result<Arc<SourceFile>> {
    let (mut bytes, max_bytes) = (Vec::new(), max_kib << 10);
    let read = File::open(path).and_then(|file| file.take(max_bytes + 1).read_to_end(&mut bytes));
    if read.map_err(|cause| Diagnostic::cannot("read", path, cause))? as u64 > max_bytes {
        let cause = format!("it is larger than {max_kib} KiB");
        return Err(Diagnostic::cannot("read", path, cause).into());
    }
    Ok(SourceFile::new(shown(path), encoding_rs::UTF_8.decode(&bytes).0))
}

/// Finds pictures, and opens each pack once.
#[derive(Clone, Debug, Default)]
pub struct Locator {
    packs: HashMap<PathBuf, Arc<Pack>>,
}

impl Locator {
    pub fn image(&mut self, path: &Path) -> Result<ImageFile> {
        let place = on_disk(path);
        let name = match split(path) {
            Some((_, name)) => name.into(),
            None if place == path => return Ok(path.into()),
            None => path.strip_prefix(place).unwrap_or(path).to_string_lossy(),
        };
        if !self.packs.contains_key(place) {
            self.packs.insert(place.to_owned(), Arc::new(Pack::open(place)?));
        }
        let pack = &self.packs[place];
        if pack.contains(&name) {
            return Ok(ImageFile::in_pack(pack, name));
        }
        let wanted = plain(&name);
        let stored = pack.paths().find(|stored| plain(stored) == wanted);
        Ok(ImageFile::in_pack(pack, stored.unwrap_or(&name)))
    }
}
