//! Reads `skywright.toml`.

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

use super::{Project, location};
use crate::diagnostic::SourceFile;
use crate::{Diagnostic, Result};

pub const FILE_NAME: &str = "skywright.toml";

/// The newest version of the format.
const VERSION: u32 = 1;
const MAX_KIB: u64 = 1024;

#[derive(Deserialize)]
struct Versioned {
    version: Option<toml::Spanned<u32>>,
}

impl Project {
    /// Reads a project, and makes its paths lead from where the file is.
    pub fn read(path: &Path) -> Result<Self> {
        Self::of_file(&location::read_text(path, MAX_KIB)?, path)
    }

    /// As [`Self::read`], for text that need not have been saved at `path` yet.
    pub(crate) fn of_file(file: &Arc<SourceFile>, path: &Path) -> Result<Self> {
        let mut project = Self::parse(file)?;
        let folder = path.parent().unwrap_or(Path::new(""));
        // A project that was written on Windows has to open anywhere.
        let from_folder = |path: &Path| folder.join(path.to_string_lossy().replace('\\', "/"));
        project.change_paths(|path| *path = location::moved(path, from_folder));
        Ok(project)
    }

    pub(super) fn parse(file: &Arc<SourceFile>) -> Result<Self> {
        let refuse = |error| explain(file, &error);
        // A later version may hold keys that this one would call unknown.
        let Versioned { version } = toml::from_str(&file.text).map_err(refuse)?;
        if let Some(version) = version.filter(|number| !(1..=VERSION).contains(number.get_ref())) {
            let error =
                Diagnostic::error(format!("this Skywright reads version {VERSION} of the format"));
            return Err(error.at(file.span(version.span())).hint("update Skywright").into());
        }
        Ok(Self { version: None, ..toml::from_str(&file.text).map_err(refuse)? })
    }
}

fn explain(file: &Arc<SourceFile>, error: &toml::de::Error) -> Diagnostic {
    let mut message = error.message().replace("expected f64", "expected a number");
    for name in ["u8", "u32", "i32"] {
        message = message.replace(&format!("expected {name}"), "expected a whole number");
    }
    let place = error.span().unwrap_or(0..0);
    let is_at_no_break_space =
        file.text.get(place.clone()).is_some_and(|text| text.contains('\u{a0}'));
    let diagnostic = Diagnostic::from_serde(&message).at(file.span(place));
    let wants_no_text = ["number", "boolean"].iter().any(|kind| message.ends_with(kind));
    if message.contains("escape") || message.contains("unicode") {
        diagnostic.hint("write paths with `/`, or between single quotes")
    } else if message.contains("map, expected a sequence") {
        diagnostic.hint("start each layer with `[[layer]]`, in double brackets")
    } else if message.starts_with("invalid type: string") && wants_no_text {
        diagnostic.hint("write numbers, `true` and `false` without quotes")
    } else if is_at_no_break_space {
        diagnostic.hint("there is a no-break space here, as web pages use; type the spaces again")
    } else {
        diagnostic
    }
}
