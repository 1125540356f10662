//! Splits GLSL into lines of tokens, leaving out comments.

use std::ops::Range;

const LONG_OPERATORS: [&str; 22] = [
    "<<=", ">>=", "##", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^", "+=",
    "-=", "*=", "/=", "%=", "&=", "|=", "^=",
];

#[derive(Debug, Default)]
pub struct Lexed {
    /// Ranges of bytes.
    tokens: Vec<Range<u32>>,
    /// Ranges of tokens. Block comments and backslashes join lines, and empty lines are left out.
    lines: Vec<Range<u32>>,
    /// The backslashes that join lines.
    pub continuations: Vec<u32>,
    /// Where a block comment starts that never ends.
    pub open_comment: Option<u32>,
}

impl Lexed {
    pub fn new(text: &str) -> Self {
        let mut lexed = Self::default();
        let (mut at, mut line_start) = (0, 0);
        while let Some(rest) = text.get(at..).filter(|rest| !rest.is_empty()) {
            at += match rest.as_bytes() {
                [b'\n' | b'\r', ..] => {
                    lexed.end_line(&mut line_start);
                    1
                }
                [b' ' | b'\t' | 0x0b | 0x0c, ..] => 1,
                [b'/', b'/', ..] => rest.find(['\n', '\r']).unwrap_or(rest.len()),
                [b'/', b'*', ..] => rest[2..].find("*/").map(|end| end + 4).unwrap_or_else(|| {
                    lexed.open_comment = Some(at as u32);
                    rest.len()
                }),
                [b'\\', b'\n' | b'\r', ..] => {
                    lexed.continuations.push(at as u32);
                    2 + usize::from(rest.starts_with("\\\r\n"))
                }
                _ => {
                    let length = token_length(rest);
                    lexed.tokens.push(at as u32..(at + length) as u32);
                    length
                }
            };
        }
        lexed.end_line(&mut line_start);
        lexed
    }

    fn end_line(&mut self, start: &mut u32) {
        let end = self.tokens.len() as u32;
        if end > *start {
            self.lines.push(*start..end);
        }
        *start = end;
    }

    /// Each line's tokens. No line is empty.
    pub fn lines(&self) -> impl Iterator<Item = &[Range<u32>]> {
        self.lines.iter().map(|line| &self.tokens[line.start as usize..line.end as usize])
    }
}

pub fn is_name(token: &str) -> bool {
    token.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_')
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
        [b'(' | b')' | b',' | b';' | b'.' | b'{' | b'}' | b'[' | b']', ..] => 1,
        _ => match LONG_OPERATORS.iter().find(|operator| text.starts_with(**operator)) {
            Some(operator) => operator.len(),
            None => text.ceil_char_boundary(1),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str) -> Vec<String> {
        let token = |range: &Range<u32>| &text[range.start as usize..range.end as usize];
        let lexed = Lexed::new(text);
        lexed.lines().map(|line| line.iter().map(token).collect::<Vec<_>>().join(" ")).collect()
    }

    #[test]
    fn numbers_and_operators_stay_whole() {
        assert_eq!(lines("x<<=1.e-3+.5f-0xE+a.b"), ["x <<= 1.e-3 + .5f - 0xE + a . b"]);
    }

    #[test]
    fn comments_and_backslashes_join_lines() {
        assert_eq!(lines("a /* é\n */ b // c \\\r\n\r\nd \\\r\n e"), ["a b", "d e"]);
    }
}
