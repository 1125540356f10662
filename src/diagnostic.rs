//! The one type for everything that Skywright has to say about its input.

use std::fmt::{self, Display};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};

use crate::Rule;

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
    /// Whether the file is the game's, or stands in for one of the game's.
    pub is_vanilla: bool,
}

impl SourceFile {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.into(), is_vanilla: false })
    }

    /// The last folder and the file's own name, such as `core/sky.vsh`.
    pub fn short_name(&self) -> &str {
        let start = self.name.rmatch_indices(['/', '\\']).nth(1).map_or(0, |(index, _)| index + 1);
        &self.name[start..]
    }

    /// The span of `range`, widened to whole characters.
    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        let start = self.text.floor_char_boundary(range.start);
        Span {
            file: self.clone(),
            range: start..self.text.ceil_char_boundary(range.end.max(start)),
        }
    }

    /// The first place that holds `text`, or else the start of the file.
    pub fn find(self: &Arc<Self>, text: &str) -> Span {
        self.span(self.text.find(text).map_or(0..0, |start| start..start + text.len()))
    }
}

/// A range of bytes in a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub file: Arc<SourceFile>,
    pub range: Range<usize>,
}

impl Span {
    /// A file as a whole, with no line to show.
    pub fn of_file(name: impl Into<String>) -> Self {
        SourceFile::new(name, "").span(0..0)
    }

    /// The line and the column of the byte at `offset`, both counted from 1.
    pub fn position_of(&self, offset: usize) -> (usize, usize) {
        let before = &self.file.text[..offset];
        let line = before.rsplit('\n').next().unwrap_or_default();
        (before.matches('\n').count() + 1, line.chars().count() + 1)
    }
}

impl Display for Span {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column) = self.position_of(self.range.start);
        write!(formatter, "{}:{line}:{column}", self.file.name)
    }
}

/// A lower-case message that names the cause, with advice kept apart in hints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// Set on what `check` finds.
    pub rule: Option<Rule>,
    pub message: String,
    pub span: Option<Span>,
    pub notes: Vec<String>,
    pub hints: Vec<String>,
}

impl Diagnostic {
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        let (notes, hints) = Default::default();
        Self { severity, rule: None, message: message.into(), span: None, notes, hints }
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

    /// An error from one of serde's messages, with a suggestion if it lists what it expected.
    pub fn from_serde(message: &str) -> Self {
        let message =
            message.replace("unknown field", "unknown key").replace("missing field", "missing key");
        let message = message.replace("unknown variant", "unknown value");
        match message.split_once(", expected ").filter(|_| message.starts_with("unknown")) {
            Some((unknown, expected)) => {
                let name = unknown.split('`').nth(1).unwrap_or_default();
                let known = expected.split('`').skip(1).step_by(2);
                Self::error(unknown).note(format!("expected {expected}")).suggest(name, known)
            }
            None => Self::error(message),
        }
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
        // No one misspells a name this long, and comparing takes the square of the length.
        let nearest = known
            .into_iter()
            .filter(|other| other.len().max(name.len()) <= 100)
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
        let snippet = self.span.iter().map(|Span { file, range }| match file.text.as_str() {
            "" => Element::from(Origin::path(printable(&file.name))),
            text => Snippet::source(text)
                .path(printable(&file.name))
                .annotation(AnnotationKind::Primary.span(range.clone()))
                .into(),
        });
        let mut title = level.primary_title(printable(&self.message));
        if let Some(rule) = self.rule {
            title = title.id(rule.to_string());
        }
        let group = Group::with_title(title)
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

/// Names in backticks, with commas between them and a count in place of those past `most`.
pub fn quoted(names: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut names = names.into_iter();
    let list: Vec<_> = names.by_ref().take(most).map(|name| format!("`{name}`")).collect();
    match names.count() {
        0 => list.join(", "),
        rest => format!("{} and {rest} more", list.join(", ")),
    }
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
