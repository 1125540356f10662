//! Makes up for what cmd and PowerShell do differently from other shells.

use std::ffi::OsString;
use std::path::Path;

use glob::{MatchOptions, Pattern};
use skywright::diagnostic::shown;
use skywright::{Diagnostic, Result};

/// The arguments as they were meant, if one of Windows' shells passed them on.
pub fn as_meant(arguments: impl IntoIterator<Item = OsString>) -> Result<Vec<OsString>> {
    let mut meant = Vec::new();
    for argument in arguments {
        let text = argument.to_str().unwrap_or_default();
        ensure_no_escaped_quote(text)?;
        let files = files_matching(text);
        meant.extend(if files.is_empty() { vec![argument] } else { files });
    }
    Ok(meant)
}

/// In `"my pack\" -o sky.zip` the backslash escapes the quote, which makes one argument of it all.
/// The Tab key of Windows PowerShell writes folders so.
fn ensure_no_escaped_quote(argument: &str) -> Result<()> {
    match argument.split_once('"') {
        Some((folder, _)) if Path::new(folder).is_dir() => {
            let message = format!("a quote became a part of the name `{}`", shown(folder));
            Err(Diagnostic::error(message).hint("leave out the `\\` at the name's end").into())
        }
        _ => Ok(()),
    }
}

/// Only `*` is special, since `[` is common in the names of downloaded files.
fn files_matching(argument: &str) -> Vec<OsString> {
    if !argument.contains('*') {
        return Vec::new();
    }
    let pattern = argument.split('*').map(Pattern::escape).collect::<Vec<_>>().join("*");
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let Ok(paths) = glob::glob_with(&pattern, options) else { return Vec::new() };
    paths.flatten().map(OsString::from).collect()
}
