//! Text files, and places in them.

use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::Arc;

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

    pub fn text(&self) -> &str {
        &self.file.text[self.range.clone()]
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
