//! What can be said of a `skywright.toml` without reading its pictures.

use std::path::Path;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::Diagnostic;
use crate::diagnostic::{SourceFile, Span, shown};
use crate::project::Project;

pub fn diagnostics(file: &Arc<SourceFile>) -> Vec<Diagnostic> {
    let project = match Project::of_file(file, Path::new(&file.name)) {
        Ok(project) => project,
        Err(error) => return vec![*error],
    };
    let table = DeTable::parse(&file.text).map(Spanned::into_inner).unwrap_or_default();
    let missing = project.inputs().into_iter().filter(|path| !path.exists());
    missing
        .map(|path| {
            let span = table.values().find_map(|value| naming(&path, value, file));
            let error = Diagnostic::error(format!("there is no `{}`", shown(&path)));
            error.at(span.unwrap_or(file.span(0..0)))
        })
        .collect()
}

/// The string within `value` that `path` was made from.
fn naming(path: &Path, value: &Spanned<DeValue>, file: &Arc<SourceFile>) -> Option<Span> {
    match value.get_ref() {
        DeValue::String(text) if !text.is_empty() => {
            let written = text.replace('\\', "/");
            path.ends_with(written.trim_start_matches("./")).then(|| file.span(value.span()))
        }
        DeValue::Array(items) => items.iter().find_map(|item| naming(path, item, file)),
        DeValue::Table(table) => table.values().find_map(|item| naming(path, item, file)),
        _ => None,
    }
}
