//! Writes files so that a failure or a kill leaves the old one whole.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;

use crate::{Diagnostic, Result};

/// Fills a temporary file beside `path` through `write`, then renames it into place.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<()> {
    let attempt = || {
        // `File::create_new` honours the umask, where tempfile's own files are private.
        let staged = tempfile::Builder::new()
            .prefix(".skywright-")
            .make_in(folder_of(path), |staged| File::create_new(staged))?;
        let mut writer = BufWriter::new(staged.as_file());
        write(&mut writer)?;
        writer.into_inner()?;
        staged.persist(path)?;
        io::Result::Ok(())
    };
    attempt().map_err(|cause| Diagnostic::cannot("write", path, cause.kind()).into())
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
