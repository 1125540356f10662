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
        Err(error) => return vec![with_respelling(*error)],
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

/// The keys or the values that `refusal` lists as those that the reader takes.
pub fn expected_words(refusal: &Diagnostic) -> Vec<String> {
    let lists = refusal.notes.iter().filter(|note| note.starts_with("expected"));
    lists.flat_map(|list| list.split('`').skip(1).step_by(2)).map(String::from).collect()
}

/// Turns the hint about a misspelt key or value into a quick fix.
fn with_respelling(mut error: Diagnostic) -> Diagnostic {
    let Some(word) = error.span.as_ref().map(Span::unquoted) else { return error };
    let expected = expected_words(&error);
    error = error.respell(word, expected.iter().map(String::as_str));
    error.hints.retain(|hint| error.fixes.iter().all(|fix| fix.title != *hint));
    error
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
