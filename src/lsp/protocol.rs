//! The parts of the Language Server Protocol that we read, and its ways of naming places.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::diagnostic::{Span, shown};

const URI_PATH: AsciiSet =
    NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b':');

/// The parameters of every message about a document. Each method fills in its own.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Parameters {
    pub text_document: TextDocument,
    pub content_changes: Vec<Change>,
    pub position: Position,
    pub range: Range,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TextDocument {
    pub uri: String,
    pub text: String,
}

/// We ask for the whole text with each change.
#[derive(Deserialize)]
pub struct Change {
    pub text: String,
}

/// Counted from 0, and along the line in UTF-16 units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: usize,
    pub character: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

/// Something that the editor offers to type.
pub struct Completion {
    pub text: String,
    pub kind: Kind,
    /// What has been typed of it so far.
    pub typed: Span,
    /// Shown beside it.
    pub detail: String,
    /// As Markdown.
    pub documentation: String,
}

/// The values are those of the protocol's `CompletionItemKind`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Function = 3,
    Field = 5,
    Variable = 6,
    Value = 12,
    File = 17,
    Constant = 21,
    Struct = 22,
}

impl Completion {
    pub fn new(text: impl Into<String>, kind: Kind, typed: &Span, detail: impl ToString) -> Self {
        let (text, detail) = (text.into(), detail.to_string());
        Self { text, kind, typed: typed.clone(), detail, documentation: String::new() }
    }

    /// Editors sort a list by its labels unless they are given each one's `place` in it.
    pub fn to_value(&self, place: usize) -> Value {
        json!({
            "label": self.text,
            "sortText": format!("{place:05}"),
            "kind": self.kind as u8,
            "detail": self.detail,
            "documentation": markdown(&self.documentation),
            "textEdit": { "range": Range::of(&self.typed), "newText": self.text },
        })
    }
}

pub fn markdown(text: &str) -> Value {
    json!({ "kind": "markdown", "value": text })
}

impl Position {
    fn of(span: &Span, offset: usize) -> Self {
        let before = &span.file.text[..offset];
        let in_line = &before[before.rfind('\n').map_or(0, |end| end + 1)..];
        // Editors do not show a byte order mark.
        let character = in_line.trim_start_matches('\u{feff}').encode_utf16().count();
        Self { line: span.position_of(offset).0 - 1, character }
    }

    /// The byte of `text` that this stands before. Past the end of a line, it is that end.
    pub fn offset_in(self, text: &str) -> usize {
        let start: usize = text.split_inclusive('\n').take(self.line).map(str::len).sum();
        let line = text[start..].lines().next().unwrap_or_default();
        let mut units = 0;
        for (offset, character) in line.char_indices() {
            if units >= self.character {
                return start + offset;
            }
            units += character.len_utf16();
        }
        start + line.len()
    }
}

impl Range {
    pub fn of(span: &Span) -> Self {
        Self {
            start: Position::of(span, span.range.start),
            end: Position::of(span, span.range.end),
        }
    }

    pub fn shares_a_line_with(self, other: Self) -> bool {
        self.start.line <= other.end.line && other.start.line <= self.end.line
    }
}

/// `None` for a document that is no file, such as a new tab.
pub fn path_of(uri: &str) -> Option<PathBuf> {
    let path = percent_decode_str(uri.strip_prefix("file://")?).decode_utf8().ok()?;
    Some(match path.as_bytes() {
        [b'/', _drive, b':', ..] if cfg!(windows) => path[1..].into(),
        [b'/', ..] => path.into_owned().into(),
        _ => format!("//{path}").into(),
    })
}

pub fn uri_of(path: &Path) -> String {
    let encoded = utf8_percent_encode(&shown(path), &URI_PATH).to_string();
    match encoded.strip_prefix("//") {
        Some(with_host) => format!("file://{with_host}"),
        None => format!("file:///{}", encoded.trim_start_matches('/')),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::SourceFile;

    #[test]
    fn positions_count_utf_16_units_both_ways() {
        let file = SourceFile::new("", "é\r\n/* 🌙 */ moon\n");
        let span = file.find("moon");
        let start = Range::of(&span).start;
        assert_eq!(start, Position { line: 1, character: 9 });
        assert_eq!(start.offset_in(&file.text), span.range.start);
        assert_eq!(Position { line: 0, character: 50 }.offset_in(&file.text), 2);
        assert_eq!(Position { line: 50, character: 0 }.offset_in(&file.text), file.text.len());
    }

    #[test]
    fn a_path_survives_being_a_uri() {
        let path = Path::new("/my packs/Ünï #1/100%.vsh");
        assert_eq!(uri_of(path), "file:///my%20packs/%C3%9Cn%C3%AF%20%231/100%25.vsh");
        assert_eq!(path_of(&uri_of(path)).unwrap(), path);
        assert_eq!(path_of("untitled:Untitled-1"), None);
    }
}
