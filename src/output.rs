//! Writes files so that a failure or a kill leaves the old one whole.

mod download;

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

pub use download::Download;

use crate::diagnostic::shown;
use crate::{Diagnostic, Error, Result};

/// As [`write_atomically`], for a file whose bytes are all at hand.
pub fn write_file(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    write_atomically(path, |writer| writer.write_all(bytes.as_ref()))
}

/// Makes `folder` and those above it, where they are missing.
pub fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(|cause| Diagnostic::cannot("create", folder, cause).into())
}

/// Fills a temporary file beside `path` through `write`, then renames it into place.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<()> {
    // Replacing what a link points to keeps the link.
    let target = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if target.exists() && !target.is_file() {
        return Err(Diagnostic::cannot("replace", path, "it is not a plain file").into());
    }
    let attempt = || {
        // `File::create_new` honours the umask, where tempfile's own files are private.
        let staged = tempfile::Builder::new()
            .prefix(".skywright-")
            .make_in(folder_of(target), |staged| File::create_new(staged))?;
        let mut writer = BufWriter::with_capacity(1 << 18, staged.as_file());
        write(&mut writer)?;
        writer.into_inner()?;
        // On Windows, `persist` could not replace a zip that a preview has open. `fs::rename` can.
        rename(&staged.into_temp_path(), target)
    };
    attempt().map_err(|cause| cannot_write(path, &cause))
}

/// Windows refuses to move or replace what another program has open. Virus scanners open each new
/// file for a moment, so there this keeps trying for a second.
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_in_use = |cause: &io::Error| {
        cfg!(windows) && matches!(cause.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
    };
    for _ in 0..20 {
        match fs::rename(from, to) {
            Err(cause) if is_in_use(&cause) => thread::sleep(Duration::from_millis(50)),
            outcome => return outcome,
        }
    }
    Err(ErrorKind::ResourceBusy.into())
}

/// Explains a failed write, where it can without naming the temporary file.
pub(crate) fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    let because = |cause: &str| Diagnostic::cannot("write", path, cause);
    let error = match cause.kind() {
        ErrorKind::NotFound => because(&format!("there is no folder `{}`", shown(folder_of(path)))),
        ErrorKind::ResourceBusy => because("another program has it open, or it is read-only")
            .hint("if Minecraft is using the pack, switch it off under Options > Resource Packs"),
        kind @ (ErrorKind::PermissionDenied
        | ErrorKind::ReadOnlyFilesystem
        | ErrorKind::StorageFull
        | ErrorKind::FileTooLarge
        | ErrorKind::NotADirectory
        | ErrorKind::InvalidFilename) => because(&kind.to_string()),
        _ => because(&cause.to_string()),
    };
    error.into()
}

/// Refuses an `output` that is one of `inputs`, or a folder that holds one.
pub fn ensure_not_an_input(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    let Ok(target) = output.canonicalize() else { return Ok(()) };
    let is_covered =
        |input: &&PathBuf| input.canonicalize().is_ok_and(|input| input.starts_with(&target));
    let Some(input) = inputs.iter().find(is_covered) else { return Ok(()) };
    let cause = format!("that would replace the input `{}`", shown(input));
    Err(Diagnostic::cannot("write", output, cause).hint("choose another output").into())
}

/// Refuses an `output` inside the folder of one of `packs`, which would become a part of that pack.
pub fn ensure_outside(output: &Path, packs: &[PathBuf]) -> Result<()> {
    let Ok(place) = folder_of(output).canonicalize() else { return Ok(()) };
    let holds_it = |pack: &&PathBuf| pack.canonicalize().is_ok_and(|pack| place.starts_with(pack));
    let Some(pack) = packs.iter().find(holds_it) else { return Ok(()) };
    let cause = format!("that would change the input `{}`", shown(pack));
    Err(Diagnostic::cannot("write", output, cause).hint("choose an output outside it").into())
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
