//! A model's tokens.

use std::ops::Range;

use crate::glsl::lexer::Lexed;

/// A run of tokens, by their numbers.
pub type Tokens = Range<usize>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub start: u32,
    pub end: u32,
    pub line: u32,
    pub partner: Option<u32>,
}

/// The tokens of `text`, and which of them make up each directive.
pub(super) fn split(text: &str) -> (Vec<Token>, Vec<Tokens>) {
    let (mut tokens, mut directives) = (Vec::<Token>::new(), Vec::new());
    let (mut line, mut counted) = (0, 0);
    for ranges in Lexed::new(text).lines() {
        let first = tokens.len();
        for &Range { start, end } in ranges {
            let word = &text[start as usize..end as usize];
            // A byte order mark must not hide the directive that follows it.
            if start == 0 && word == "\u{feff}" {
                continue;
            }
            let passed = &text.as_bytes()[counted..start as usize];
            line += passed.iter().filter(|&&byte| byte == b'\n').count() as u32;
            counted = start as usize;
            tokens.push(Token { start, end, line, partner: None });
        }
        let opener = tokens.get(first).map(|token| &text[token.start as usize..token.end as usize]);
        if opener == Some("#") {
            directives.push(first..tokens.len());
        }
    }
    (tokens, directives)
}
