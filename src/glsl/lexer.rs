//! Splits GLSL into lines of tokens, leaving out comments.

use std::ops::Range;

#[derive(Debug, Default)]
pub struct Lexed {
    /// Ranges of bytes.
    tokens: Vec<Range<u32>>,
    /// Ranges of tokens. Block comments and backslashes join lines, and empty lines are left out.
    lines: Vec<Range<u32>>,
    /// Each backslash at the end of a line with its line break, except in `//` comments.
    pub continuations: Vec<Range<u32>>,
    /// Each backslash that ends a line of a `//` comment.
    pub comment_continuations: Vec<u32>,
    /// Where a block comment starts that never ends.
    pub open_comment: Option<u32>,
}

impl Lexed {
    /// Reads a `//` comment up to the end of its line, as GLSL does before 420.
    pub fn new(text: &str) -> Self {
        Self::with(text, false)
    }

    /// With `joins_comments`, a backslash carries a `//` comment on to the next line.
    pub fn with(text: &str, joins_comments: bool) -> Self {
        let mut lexed = Self::default();
        let (mut at, mut line_start) = (0, 0);
        while at < text.len() {
            at += match &text.as_bytes()[at..] {
                [b'\n' | b'\r', ..] => {
                    lexed.end_line(&mut line_start);
                    1
                }
                [b' ' | b'\t', ..] => 1,
                [b'/', b'/', ..] => lexed.line_comment(text, at, joins_comments),
                [b'/', b'*', ..] => lexed.block_comment(text, at),
                [b'\\', b'\n' | b'\r', ..] => lexed.continuation(text, at),
                _ => {
                    let length = token_length(&text[at..]);
                    lexed.tokens.push(at as u32..(at + length) as u32);
                    length
                }
            };
        }
        lexed.end_line(&mut line_start);
        lexed
    }

    /// Each line's tokens. No line is empty.
    pub fn lines(&self) -> impl Iterator<Item = &[Range<u32>]> {
        self.lines_from(0)
    }

    /// The lines that start at the byte `offset` or after it.
    pub fn lines_from(&self, offset: u32) -> impl Iterator<Item = &[Range<u32>]> {
        let first =
            self.lines.partition_point(|line| self.tokens[line.start as usize].start < offset);
        self.lines[first..].iter().map(|line| &self.tokens[line.start as usize..line.end as usize])
    }

    pub fn token_count(&self) -> usize {
        self.tokens.len()
    }

    fn end_line(&mut self, start: &mut u32) {
        let end = self.tokens.len() as u32;
        if end > *start {
            self.lines.push(*start..end);
        }
        *start = end;
    }

    fn continuation(&mut self, text: &str, start: usize) -> usize {
        let length = 1 + line_break_length(&text[start + 1..]);
        self.continuations.push(start as u32..(start + length) as u32);
        length
    }

    fn line_comment(&mut self, text: &str, start: usize, joins_comments: bool) -> usize {
        let mut end = start;
        loop {
            end += line_length(&text[end..]);
            if end == text.len() || !text[..end].ends_with('\\') {
                return end - start;
            }
            self.comment_continuations.push(end as u32 - 1);
            if !joins_comments {
                return end - start;
            }
            end += line_break_length(&text[end..]);
        }
    }

    fn block_comment(&mut self, text: &str, start: usize) -> usize {
        let Some(inner) = text[start + 2..].find("*/") else {
            self.open_comment = Some(start as u32);
            return text.len() - start;
        };
        for (at, _) in text[start..start + 2 + inner].match_indices('\\') {
            if line_break_length(&text[start + at + 1..]) > 0 {
                self.continuation(text, start + at);
            }
        }
        inner + 4
    }
}

pub fn is_name(token: &str) -> bool {
    token.as_bytes().first().is_some_and(|byte| byte.is_ascii_alphabetic() || *byte == b'_')
}

fn line_length(text: &str) -> usize {
    text.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(text.len())
}

fn line_break_length(text: &str) -> usize {
    match text.as_bytes() {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

/// The length of the token at the start of `text`.
pub fn token_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    match bytes {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            let is_hex = matches!(bytes, [b'0', b'x' | b'X', ..]);
            let continues = |pair: &[u8]| match *pair {
                [b'e' | b'E', b'+' | b'-'] => !is_hex,
                [_, next] => is_word(next) || next == b'.',
                _ => false,
            };
            1 + bytes.windows(2).take_while(|pair| continues(pair)).count()
        }
        [first, ..] if is_word(*first) => bytes.iter().take_while(|&&byte| is_word(byte)).count(),
        [b'"', ..] => string_length(bytes),
        [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => 3,
        [first @ (b'#' | b'+' | b'-' | b'<' | b'>' | b'&' | b'|' | b'^'), second, ..]
            if first == second =>
        {
            2
        }
        [first, b'=', ..] if b"<>=!+-*/%&|^".contains(first) => 2,
        _ => text.ceil_char_boundary(1),
    }
}

/// GLSL has no strings, but glslang reads them: up to the next quotation mark or the line's end.
fn string_length(bytes: &[u8]) -> usize {
    let mut length = 1;
    loop {
        length += match bytes[length..] {
            [] | [b'\n' | b'\r', ..] | [b'\\', b'\n' | b'\r', ..] => return length,
            [b'"', ..] => return length + 1,
            [b'\\', b'"' | b'\\', ..] => 2,
            _ => 1,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str, joins_comments: bool) -> Vec<String> {
        let token = |range: &Range<u32>| &text[range.start as usize..range.end as usize];
        let lexed = Lexed::with(text, joins_comments);
        lexed.lines().map(|line| line.iter().map(token).collect::<Vec<_>>().join(" ")).collect()
    }

    #[test]
    fn numbers_operators_and_strings_stay_whole() {
        assert_eq!(lines("x<<=1.e-3+.5f-0xE+a.b", false), ["x <<= 1.e-3 + .5f - 0xE + a . b"]);
        assert_eq!(lines("a!=\"b//\\\"\"c \"d\ne", false), ["a != \"b//\\\"\" c \"d", "e"]);
    }

    #[test]
    fn comments_and_backslashes_join_lines() {
        let text = "a /* é\n */ b // c \\\r\nx\r\nd \\\r\n e";
        assert_eq!(lines(text, false), ["a b", "x", "d e"]);
        assert_eq!(lines(text, true), ["a b", "d e"]);
    }
}
