//! Writes files so that a failure or a kill leaves the old one whole.

mod download;

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

pub use download::Download;

use crate::diagnostic::shown;
use crate::{Diagnostic, Error, Result};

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
        staged.persist(target)?;
        io::Result::Ok(())
    };
    attempt().map_err(|cause| cannot_write(path, &cause))
}

/// Explains a failed write without naming the temporary file.
pub fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    let cause = match cause.kind() {
        io::ErrorKind::NotFound => format!("there is no folder `{}`", shown(folder_of(path))),
        io::ErrorKind::Other => cause.to_string(),
        kind => kind.to_string(),
    };
    Diagnostic::cannot("write", path, cause).into()
}

/// Refuses an `output` that is one of `inputs`, or a folder that holds one.
pub fn ensure_not_an_input(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    let Ok(target) = output.canonicalize() else { return Ok(()) };
    let is_covered =
        |input: &&PathBuf| input.canonicalize().is_ok_and(|input| input.starts_with(&target));
    inputs.iter().find(is_covered).map_or(Ok(()), |input| {
        let cause = format!("that would replace the input `{}`", shown(input));
        Err(Diagnostic::cannot("write", output, cause).hint("choose another output").into())
    })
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
