//! Writes files so that a failure or a kill leaves the old one whole.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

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
        let mut writer = BufWriter::new(staged.as_file());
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
        io::ErrorKind::NotFound => format!("there is no folder `{}`", folder_of(path).display()),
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
        let cause = format!("that would replace the input `{}`", input.display());
        Err(Diagnostic::cannot("write", output, cause).hint("choose another output").into())
    })
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
