//! Text files, and places in them.

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// How many bytes lie between two positions that a file remembers.
const STRIDE: usize = 256;

/// A text file, under the name that its author knows it by.
#[derive(Debug)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
    /// Whether the file is the game's, or stands in for one of the game's.
    pub is_vanilla: bool,
    /// With these, placing many findings in a large file does not take the square of its size.
    positions: OnceLock<Vec<Position>>,
}

/// A line and a column, both counted from 1. Columns count characters.
type Position = (usize, usize);

impl SourceFile {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Self::with_owner(name.into(), text.into(), false)
    }

    pub(crate) fn with_owner(name: String, text: String, is_vanilla: bool) -> Arc<Self> {
        Arc::new(Self { name, text, is_vanilla, positions: OnceLock::new() })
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

impl PartialEq for SourceFile {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.name == other.name && self.text == other.text)
    }
}

impl Eq for SourceFile {}

impl Hash for SourceFile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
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

    /// The span without the quotes round it, if it has any.
    pub fn unquoted(&self) -> Self {
        match self.text().as_bytes() {
            [first @ (b'"' | b'\''), .., last] if first == last => {
                self.file.span(self.range.start + 1..self.range.end - 1)
            }
            _ => self.clone(),
        }
    }

    /// The line and the column of the byte at `offset`, both counted from 1.
    pub fn position_of(&self, offset: usize) -> (usize, usize) {
        let text = self.file.text.as_bytes();
        let positions = self.file.positions.get_or_init(|| {
            let mut positions = vec![(1, 1)];
            for stretch in text.chunks(STRIDE) {
                positions.push(advance(positions[positions.len() - 1], stretch));
            }
            positions
        });
        advance(positions[offset / STRIDE], &text[offset - offset % STRIDE..offset])
    }
}

fn advance(start: Position, bytes: &[u8]) -> Position {
    bytes.iter().fold(start, |(line, column), byte| match byte {
        b'\n' => (line + 1, 1),
        // These continue a character.
        0x80..0xc0 => (line, column),
        _ => (line, column + 1),
    })
}

impl Display for Span {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column) = self.position_of(self.range.start);
        write!(formatter, "{}:{line}:{column}", self.file.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_lines_and_characters_all_through_a_long_file() {
        let text = format!("{}\n{}", "é".repeat(300), "a\n€b".repeat(200));
        let span = SourceFile::new("", text.as_str()).span(0..0);
        for offset in (0..=text.len()).filter(|&offset| text.is_char_boundary(offset)) {
            let lines: Vec<_> = text[..offset].split('\n').collect();
            let column = lines[lines.len() - 1].chars().count() + 1;
            assert_eq!(span.position_of(offset), (lines.len(), column));
        }
    }
}
