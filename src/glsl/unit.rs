//! One stage of one pipeline, preprocessed.

use std::sync::Arc;

use super::sources::Source;
use crate::Diagnostic;
use crate::diagnostic::{SourceFile, Span};
use crate::game::{Backend, Stage};

/// A range of bytes in one of a unit's inclusions.
#[derive(Clone, Copy, Debug, Default)]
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

#[derive(Debug)]
pub struct Unit {
    pub stage: Stage,
    pub backend: Backend,
    /// A token or a directive on each line, so that the compiler's line numbers name tokens.
    pub text: String,
    pub version: u32,
    /// The back end's device macros that the shader asks about.
    pub asked: Vec<&'static str>,
    pub(super) origins: Vec<Origin>,
    pub(super) inclusions: Vec<Inclusion>,
}

impl Unit {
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

    /// Points `diagnostic` at the token on `line`, and tells how its file came to be imported.
    fn locate(&self, diagnostic: Diagnostic, line: usize) -> Diagnostic {
        self.locate_origin(diagnostic, self.origin(line))
    }

    /// Points `diagnostic` at the token on `line` or, within the game's files, at the pack's import.
    /// Gives `None` where the pack has no part in the token.
    pub fn blame(&self, diagnostic: Diagnostic, line: usize) -> Option<Diagnostic> {
        let (span, chain) = self.trace(self.origin(line));
        if !span.file.is_vanilla {
            return Some(self.locate(diagnostic, line));
        }
        let import = chain.into_iter().find(|import| !import.file.is_vanilla)?;
        Some(
            diagnostic.at(import).note(format!("it is in the game's `{}`", span.file.short_name())),
        )
    }

    fn origin(&self, line: usize) -> Origin {
        self.origins.get(line).or(self.origins.last()).copied().unwrap_or_default()
    }

    pub(super) fn locate_origin(&self, diagnostic: Diagnostic, origin: Origin) -> Diagnostic {
        let (span, mut chain) = self.trace(origin);
        chain.dedup();
        let notes = chain.iter().take(8).map(|import| match import.file.is_vanilla {
            true => format!("imported by the game's `{}`", import.file.short_name()),
            false => format!("imported at {import}"),
        });
        notes.fold(diagnostic.at(span), Diagnostic::note)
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
