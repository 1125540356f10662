//! One stage of one pipeline, preprocessed.

use std::sync::Arc;

use super::source::Source;
use crate::Diagnostic;
use crate::diagnostic::{SourceFile, Span};
use crate::game::{Backend, Stage};

/// The most imports that a diagnostic names on the way to its place.
const MAX_TRACE: usize = 8;

/// A range of bytes in one of a unit's inclusions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub inclusion: u32,
    pub start: u32,
    pub end: u32,
}

#[derive(Debug)]
pub struct Inclusion {
    pub source: Arc<Source>,
    /// The `#include` that brought it in.
    pub parent: Option<Origin>,
}

/// One stage with its imports, defines and macros worked in.
#[derive(Debug)]
pub struct Unit {
    pub stage: Stage,
    pub backend: Backend,
    /// A token or a directive on each line, so that the compiler's line numbers name tokens.
    pub text: String,
    pub version: u32,
    /// What the import pass and the preprocessor refuse.
    pub(crate) errors: Vec<Diagnostic>,
    /// Whether those errors left all the code in place, so that it is worth compiling.
    pub(crate) is_whole: bool,
    /// The watched defines that the text depends on.
    pub(crate) asked: Vec<String>,
    /// Whether Mesa's preprocessor and the reference one part ways on this shader.
    pub(crate) depends_on_driver: bool,
    pub(super) origins: Vec<Origin>,
    pub(super) inclusions: Vec<Inclusion>,
}

impl Unit {
    pub(super) fn empty(source: &Arc<Source>, stage: Stage, backend: Backend) -> Self {
        Self {
            stage,
            backend,
            text: String::new(),
            version: 110,
            errors: Vec::new(),
            is_whole: true,
            asked: Vec::new(),
            depends_on_driver: false,
            origins: Vec::new(),
            inclusions: vec![Inclusion { source: source.clone(), parent: None }],
        }
    }

    /// The stage's own file.
    pub fn file(&self) -> &Arc<SourceFile> {
        &self.inclusions[0].source.file
    }

    /// The stage's file and its imports, some of them more than once.
    pub fn files(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        self.inclusions.iter().flat_map(|inclusion| inclusion.source.text.files())
    }

    /// Whether any part of it comes from a pack.
    pub fn is_touched(&self) -> bool {
        self.files().any(|file| !file.is_vanilla)
    }

    /// Where the token on `line` of the text was written.
    pub fn span(&self, line: usize) -> Span {
        self.trace(self.origin(line)).0
    }

    /// Points `diagnostic` at the token on `line` or, within the game's files, at the pack's import.
    /// Gives `None` where the pack has no part in the token.
    pub fn blame(&self, diagnostic: Diagnostic, line: usize) -> Option<Diagnostic> {
        let origin = self.origin(line);
        let (span, chain) = self.trace(origin);
        if !span.file.is_vanilla {
            return Some(self.locate(diagnostic, origin));
        }
        let import = chain.into_iter().find(|import| !import.file.is_vanilla)?;
        Some(
            diagnostic.at(import).note(format!("it is in the game's `{}`", span.file.short_name())),
        )
    }

    /// Points out the token on `line` as a second place, or names the game's file that holds it.
    pub fn mention(&self, diagnostic: Diagnostic, line: usize, text: &str) -> Diagnostic {
        self.mention_origin(diagnostic, self.origin(line), text)
    }

    pub(super) fn mention_origin(
        &self,
        diagnostic: Diagnostic,
        origin: Origin,
        text: &str,
    ) -> Diagnostic {
        let (span, chain) = self.trace(origin);
        if !span.file.is_vanilla {
            return diagnostic.label(span, format!("{text} here"));
        }
        let text = format!("{text} in the game's `{}`", span.file.short_name());
        match chain.into_iter().find(|import| !import.file.is_vanilla) {
            Some(import) => diagnostic.label(import, text),
            None => diagnostic.note(text),
        }
    }

    /// Whether `span` holds a token of the text, and so is outside any inactive `#if`.
    pub(crate) fn is_active(&self, span: &Span) -> bool {
        let places = self.inclusions.iter().map(|inclusion| inclusion.source.text.offset_of(span));
        let places: Vec<Option<usize>> = places.collect();
        let is_there =
            |origin: &Origin| places[origin.inclusion as usize] == Some(origin.start as usize);
        self.origins.iter().any(is_there)
    }

    /// The backslash of the first `//` comment that ends in one.
    pub(crate) fn continued_comment(&self) -> Option<Span> {
        let start = *self.inclusions[0].source.reading(false).0.comment_continuations.first()?;
        Some(self.trace(Origin { inclusion: 0, start, end: start + 1 }).0)
    }

    pub(super) fn origin(&self, line: usize) -> Origin {
        self.origins.get(line).or(self.origins.last()).copied().unwrap_or_default()
    }

    /// Points `diagnostic` at `origin`, and tells how its file came to be imported.
    pub(super) fn locate(&self, diagnostic: Diagnostic, origin: Origin) -> Diagnostic {
        let (span, mut chain) = self.trace(origin);
        chain.dedup();
        diagnostic.at(span).imported_at(chain.into_iter().take(MAX_TRACE))
    }

    /// The place of `origin`, and the imports that led to it, innermost first.
    pub(super) fn trace(&self, origin: Origin) -> (Span, Vec<Span>) {
        let inclusion = &self.inclusions[origin.inclusion as usize];
        let (span, chain) = inclusion.source.text.trace(origin.start as usize..origin.end as usize);
        let mut chain = chain.to_vec();
        if let Some((parent, rest)) = inclusion.parent.map(|parent| self.trace(parent)) {
            chain.extend([parent].into_iter().chain(rest));
        }
        (span, chain)
    }
}
