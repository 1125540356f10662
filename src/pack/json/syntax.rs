//! The spellings of JSON that the game's Gson takes, brought to the one that the parser takes.

use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::{Edit, SourceFile};
use crate::game::Release;
use crate::{Diagnostic, Result};

/// How the game has set Gson up for a file. Each way skips a byte order mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// JSON and nothing else (`StrictJsonParser`).
    Strict,
    /// As `Strict`, but what follows the first value goes unread (`GsonHelper.parse`).
    StrictStart,
    /// As `StrictStart`, but a string may hold line breaks, tabs and `\'`, and `TRUE` is `true`
    /// (`GsonHelper.parse` before it asked for `Strictness.STRICT`).
    OldStart,
    /// Also comments, single quotes, bare words, `=` and `;` (`JsonParser.parseReader`).
    Lenient,
    /// All that any of the others takes, for rewriting a file whichever release it is for.
    Any,
}

impl Syntax {
    /// How `release` reads a `.mcmeta`.
    pub(crate) fn of_metadata(release: &Release) -> Self {
        if release.loader.strict_json { Self::StrictStart } else { Self::OldStart }
    }

    pub(crate) fn lenient_if(is_lenient: bool) -> Self {
        if is_lenient { Self::Lenient } else { Self::Strict }
    }

    fn reads_to_the_end(self) -> bool {
        matches!(self, Self::Strict | Self::Lenient)
    }

    pub(super) fn is_lenient(self) -> bool {
        matches!(self, Self::Lenient | Self::Any)
    }

    fn is_strict(self) -> bool {
        matches!(self, Self::Strict | Self::StrictStart)
    }
}

/// The file's text with what only Gson takes respelled. No byte moves, so spans hold for both.
/// A bare word becomes a number, and its meaning has to be read from the file.
pub fn respell(file: &Arc<SourceFile>, syntax: Syntax) -> Result<String> {
    // The game's files are plain JSON, and one check reads hundreds of them.
    if file.is_vanilla {
        return Ok(file.text.clone());
    }
    let mut respeller = Respeller { file, syntax, text: file.text.clone().into_bytes() };
    let mut at = 0;
    if file.text.starts_with('\u{feff}') {
        at = respeller.fill(0..'\u{feff}'.len_utf8(), b' ');
    }
    let mut depth = 0;
    while let Some(&byte) = respeller.text.get(at) {
        at = respeller.token(at)?;
        depth += i32::from(b"{[".contains(&byte)) - i32::from(b"}]".contains(&byte));
        // Past the first value, even the lenient reader allows no comment.
        if depth == 0 && b"}]".contains(&byte) {
            if !syntax.reads_to_the_end() {
                respeller.text.truncate(at);
            }
            break;
        }
    }
    Ok(String::from_utf8_lossy(&respeller.text).into_owned())
}

/// The value of a string that had to be respelled, from the text between its quotes.
pub fn loose_string(text: &str) -> String {
    let mut strict = String::from('"');
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        let escaped = if character == '\\' { characters.next() } else { None };
        match escaped.unwrap_or(character) {
            plain @ ('\'' | '"' | '\0'..' ') => strict += &format!("\\u{:04x}", u32::from(plain)),
            other if escaped.is_some() => strict.extend(['\\', other]),
            other => strict.push(other),
        }
    }
    serde_json::from_str(&(strict + "\"")).unwrap_or_default()
}

struct Respeller<'a> {
    file: &'a Arc<SourceFile>,
    syntax: Syntax,
    text: Vec<u8>,
}

impl Respeller<'_> {
    /// Respells the token at `start`, and gives its end.
    fn token(&mut self, start: usize) -> Result<usize> {
        let rest = &self.file.text[start..];
        let end_of = |closer: &str, from: usize| {
            rest[from..].find(closer).map(|found| start + from + found + closer.len())
        };
        let is_lenient = self.syntax.is_lenient();
        let line_end = || end_of("\n", 0).unwrap_or(self.file.text.len());
        Ok(match rest.as_bytes() {
            [b'"' | b'\'', ..] => self.string(start),
            [b'/', b'/', ..] | [b'#', ..] if is_lenient => self.fill(start..line_end(), b' '),
            [b'/', b'*', ..] if is_lenient => {
                end_of("*/", 2).map_or(start + 2, |end| self.fill(start..end, b' '))
            }
            [b'=', b'>', ..] if is_lenient => {
                self.fill(start..start + 1, b':');
                self.fill(start + 1..start + 2, b' ')
            }
            [b'=', ..] if is_lenient => self.fill(start..start + 1, b':'),
            [b';', ..] if is_lenient => self.fill(start..start + 1, b','),
            _ => match rest.find(ends_a_word).unwrap_or(rest.len()) {
                0 => start + 1,
                length => self.word(start..start + length)?,
            },
        })
    }

    fn string(&mut self, start: usize) -> usize {
        let quote = self.text[start];
        let mut at = start + 1;
        while let Some(&byte) = self.text.get(at) {
            if byte == quote {
                return at + 1;
            }
            let escaped = self.text.get(at + 1).copied().filter(|_| byte == b'\\');
            if !self.syntax.is_strict() {
                match escaped {
                    Some(b'\n') => _ = self.fill(at..at + 2, b' '),
                    Some(other @ (b'\'' | b'"')) if other != quote => self.text[at] = b' ',
                    _ if byte < b' ' => self.text[at] = b' ',
                    _ => {}
                }
            }
            at += if escaped.is_some() { 2 } else { 1 };
        }
        self.text.len()
    }

    fn word(&mut self, range: Range<usize>) -> Result<usize> {
        let word = &self.file.text[range.clone()];
        if !self.syntax.is_strict() && is_keyword(word) {
            self.text[range.clone()].make_ascii_lowercase();
            return Ok(range.end);
        }
        if self.syntax.is_lenient() {
            return Ok(self.fill(range, b'1'));
        }
        // The parser would skip these, and Gson does not. They come along with text from the web.
        let is_space = |character: char| character.is_whitespace() || character == '\u{feff}';
        let Some((offset, space)) = word.match_indices(is_space).next() else {
            return Ok(range.end);
        };
        let span = self.file.span(range.start + offset..range.start + offset + space.len());
        let error = Diagnostic::error("this looks like a space, but is another character");
        Err(error.at(span.clone()).fix("type a plain space", [Edit::new(span, " ")]).into())
    }

    fn fill(&mut self, range: Range<usize>, byte: u8) -> usize {
        self.text[range.clone()].fill(byte);
        range.end
    }
}

/// As `JsonReader.isLiteral`, but for the form feed, which Gson does not skip either.
fn ends_a_word(character: char) -> bool {
    "/\\;#={}[]:, \t\r\n".contains(character)
}

fn is_keyword(word: &str) -> bool {
    ["true", "false", "null"].iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
}
