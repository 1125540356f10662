//! The one type for everything that Skywright has to say about its input.

use std::fmt::{self, Display};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// A failure is a diagnostic that stopped the work.
pub type Error = Box<Diagnostic>;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Note,
    Warning,
    Error,
}

/// A text file, under the name that its author knows it by.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

/// A range of bytes in a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub file: Arc<SourceFile>,
    pub range: Range<usize>,
}

/// A lower-case message that names the cause, with advice kept apart in hints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub span: Option<Span>,
    pub notes: Vec<String>,
    pub hints: Vec<String>,
}

impl Diagnostic {
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self { severity, message: message.into(), span: None, notes: Vec::new(), hints: Vec::new() }
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message)
    }

    /// An error of the form "cannot read `sky.png`: permission denied".
    pub fn cannot(action: &str, path: impl AsRef<Path>, cause: impl Display) -> Self {
        Self::error(format!("cannot {action} `{}`: {cause}", path.as_ref().display()))
    }

    pub fn at(mut self, span: Span) -> Self {
        self.span = Some(span);
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// Adds a "did you mean" hint if one of `known` is close to `name`.
    pub fn suggest<'a>(self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let name = name.to_lowercase();
        let nearest = known
            .into_iter()
            .map(|other| (strsim::damerau_levenshtein(&name, &other.to_lowercase()), other))
            .min();
        match nearest {
            Some((distance, other)) if distance <= name.len().div_ceil(3) => {
                self.hint(format!("did you mean `{other}`?"))
            }
            _ => self,
        }
    }

    /// The diagnostic with its source line, in ANSI colours if `styled`.
    pub fn render(&self, styled: bool) -> String {
        let level = match self.severity {
            Severity::Note => Level::NOTE,
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let snippet = self.span.iter().map(|span| {
            Snippet::source(&span.file.text)
                .path(&span.file.name)
                .annotation(AnnotationKind::Primary.span(span.range.clone()))
        });
        let group = annotate_snippets::Group::with_title(level.primary_title(&self.message))
            .elements(snippet)
            .elements(self.notes.iter().map(|note| Level::NOTE.message(printable(note))))
            .elements(self.hints.iter().map(|hint| Level::HELP.message(printable(hint))));
        let renderer = if styled { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group])
    }
}

impl Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostic {}

/// Escapes control characters, so that a user's text cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}
