//! The one type for everything that Skywright has to say about its input.

mod render;
mod span;

use std::fmt::{self, Display};
use std::path::{MAIN_SEPARATOR, Path};

use crate::Rule;
pub use span::{SourceFile, Span};

/// A failure is a diagnostic that stopped the work.
pub type Error = Box<Diagnostic>;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Note,
    Warning,
    Error,
}

/// A lower-case message that names the cause, with advice kept apart in hints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// Set on what `check` finds.
    pub rule: Option<Rule>,
    pub message: String,
    pub span: Option<Span>,
    /// The imports through which the game reached `span`, the nearest first.
    pub trace: Vec<Span>,
    /// Other places that have a part in it.
    pub labels: Vec<Label>,
    pub notes: Vec<String>,
    pub hints: Vec<String>,
    /// Each is a whole cure by itself. The likeliest comes first.
    pub fixes: Vec<Fix>,
}

/// A second place, such as the first of two declarations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub span: Span,
    /// What the place is, such as "first declared here".
    pub text: String,
}

/// Edits that together cure a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// Advice that can stand alone, such as "write `#include`".
    pub title: String,
    /// They do not overlap, and their spans are all of the text as it is now.
    pub edits: Vec<Edit>,
}

/// Puts `text` in the place of `span`. An empty span inserts, and an empty text deletes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }
}

impl Diagnostic {
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self {
            severity,
            rule: None,
            message: message.into(),
            span: None,
            trace: Vec::new(),
            labels: Vec::new(),
            notes: Vec::new(),
            hints: Vec::new(),
            fixes: Vec::new(),
        }
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message)
    }

    /// An error of the form "cannot read `sky.png`: permission denied".
    pub fn cannot(action: &str, path: impl AsRef<Path>, cause: impl Display) -> Self {
        Self::error(format!("cannot {action} `{}`: {cause}", shown(path)))
    }

    /// An error from one of serde's messages, with a suggestion if it lists what it expected.
    pub(crate) fn from_serde(message: &str) -> Self {
        let message = message
            .replace("unknown field", "unknown key")
            .replace("missing field", "missing key")
            .replace("unknown variant", "unknown value");
        match message.split_once(", expected ") {
            Some((unknown, expected)) if unknown.starts_with("unknown") => {
                let name = unknown.split('`').nth(1).unwrap_or_default();
                let known = expected.split('`').skip(1).step_by(2);
                Self::error(unknown).note(format!("expected {expected}")).suggest(name, known)
            }
            _ => Self::error(message),
        }
    }

    pub fn at(mut self, span: Span) -> Self {
        self.span = Some(span);
        self
    }

    /// Files it under `rule`, unless it has a rule already.
    pub fn under(mut self, rule: Rule) -> Self {
        self.rule.get_or_insert(rule);
        self
    }

    pub fn with_severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    /// Adds the imports that lead to the span, the nearest first.
    pub fn imported_at(mut self, imports: impl IntoIterator<Item = Span>) -> Self {
        self.trace.extend(imports);
        self
    }

    pub fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    /// Offers a cure. Its title is printed as a hint, so it needs no other.
    pub fn fix(mut self, title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        self.fixes.push(Fix { title: title.into(), edits: edits.into_iter().collect() });
        self
    }

    /// Adds a "did you mean" hint if one of `known` is close to `name`.
    pub fn suggest<'a>(self, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(name, known) {
            Some(other) => self.hint(format!("did you mean `{other}`?")),
            None => self,
        }
    }

    /// As [`Self::suggest`] for the name that `span` covers, with the edit that respells it.
    pub fn respell<'a>(self, span: Span, known: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(span.text(), known) {
            Some(other) => self.fix(format!("did you mean `{other}`?"), [Edit::new(span, other)]),
            None => self,
        }
    }

    /// All the advice: the hints, and then the title of each fix.
    pub fn advice(&self) -> impl Iterator<Item = &str> {
        let titles = self.fixes.iter().map(|fix| &fix.title);
        self.hints.iter().chain(titles).map(String::as_str)
    }
}

impl Rule {
    /// An error under this rule.
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic { rule: Some(self), ..Diagnostic::error(message) }
    }

    /// A warning under this rule.
    pub fn warning(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic { rule: Some(self), ..Diagnostic::warning(message) }
    }
}

impl Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostic {}

/// The one of `known` that `name` is most likely a misspelling of.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    // No one misspells a name this long, and comparing takes the square of the length.
    let (distance, nearest) = known
        .into_iter()
        .filter(|other| other.len().max(name.len()) <= 100)
        .map(|other| (strsim::damerau_levenshtein(&name, &other.to_lowercase()), other))
        .min()?;
    (distance <= name.len().div_ceil(3)).then_some(nearest)
}

/// Names in backticks, with commas between them and a count in place of those past `most`.
pub fn quoted(names: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut names = names.into_iter();
    let list: Vec<_> = names.by_ref().take(most).map(|name| format!("`{name}`")).collect();
    match names.count() {
        0 => list.join(", "),
        rest => format!("{} and {rest} more", list.join(", ")),
    }
}

/// A path as messages give it: with `/` between folders on every system. Windows takes either
/// slash, and the names inside a pack have `/`, so its own would leave a mix of the two.
pub fn shown(path: impl AsRef<Path>) -> String {
    path.as_ref().to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// A number with its noun, as in "1 file" and "2 files".
pub fn counted(count: usize, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {noun}s") }
}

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
