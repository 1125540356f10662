//! The way from a model's tokens back to its text.

use std::ops::Range;

use super::{Model, Tokens};
use crate::glsl::lexer::is_name;

impl Model {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Every token, those of directives included.
    pub fn tokens(&self) -> Tokens {
        0..self.tokens.len()
    }

    /// The text of `token`, which is empty past the last.
    pub fn word(&self, token: usize) -> &str {
        self.tokens.get(token).map_or("", |at| &self.text[at.start as usize..at.end as usize])
    }

    /// The text of the token before `token`, which is empty before the first.
    pub fn word_before(&self, token: usize) -> &str {
        token.checked_sub(1).map_or("", |before| self.word(before))
    }

    /// The value of `token`, if it is a decimal number.
    pub fn number(&self, token: usize) -> Option<f32> {
        let word = self.word(token).trim_end_matches(['u', 'U', 'f', 'F']);
        word.parse().ok().filter(|_| !is_name(word))
    }

    pub fn words(&self, tokens: Tokens) -> impl Iterator<Item = &str> {
        tokens.map(|token| self.word(token))
    }

    /// Where `tokens` lie in the text. An empty run lies just before the token that follows it.
    pub fn bytes(&self, tokens: Tokens) -> Range<usize> {
        let start = self.tokens.get(tokens.start).map_or(self.text.len(), |at| at.start as usize);
        let last = tokens.clone().next_back().map(|last| self.tokens.get(last));
        match last {
            Some(Some(last)) => start..last.end as usize,
            Some(None) => start..self.text.len(),
            None => start..start,
        }
    }

    /// `tokens` as they are written, with the comments between them.
    pub fn source(&self, tokens: Tokens) -> &str {
        &self.text[self.bytes(tokens)]
    }

    /// The white space and comments before `token`. Past the last token, those that end the text.
    pub fn gap_before(&self, token: usize) -> &str {
        let start = token.checked_sub(1).map_or(0, |before| self.bytes(before..token).end);
        &self.text[start..self.bytes(token..token).start]
    }

    /// The line of `token`, counted from 0. A [`Unit`](crate::glsl::Unit) knows its tokens by these.
    pub fn line(&self, token: usize) -> usize {
        self.tokens.get(token).or(self.tokens.last()).map_or(0, |at| at.line as usize)
    }

    /// The first token on `line` or after it.
    pub fn token_on_line(&self, line: usize) -> usize {
        self.tokens.partition_point(|token| (token.line as usize) < line)
    }

    /// The token that holds the byte at `offset`.
    pub fn token_at(&self, offset: usize) -> Option<usize> {
        let token = self.token_from(offset);
        self.bytes(token..token + 1).contains(&offset).then_some(token)
    }

    /// The token that holds the byte at `offset`, or else the next one.
    pub fn token_from(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.end as usize <= offset)
    }

    /// The other bracket of the pair that `token` belongs to.
    pub fn partner(&self, token: usize) -> Option<usize> {
        Some(self.tokens.get(token)?.partner? as usize)
    }

    /// The token after `token` or, if that opens a bracket, after the one that closes it.
    pub fn after(&self, token: usize) -> usize {
        self.partner(token).unwrap_or(token).max(token) + 1
    }

    /// The parts of `tokens` between commas outside brackets, up to any `)` that closes none of
    /// theirs. There is always at least one.
    pub fn split(&self, tokens: Tokens) -> Vec<Tokens> {
        let (mut parts, mut start, mut at) = (Vec::new(), tokens.start, tokens.start);
        while at < tokens.end && self.word(at) != ")" {
            if self.word(at) == "," {
                parts.push(start..at);
                start = at + 1;
            }
            at = self.after(at);
        }
        parts.push(start..at);
        parts
    }
}
