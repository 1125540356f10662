//! One file as the compiler is given it, split into tokens when it is first compiled.

use std::sync::{Arc, OnceLock};

use super::lexer::Lexed;
use super::text::Text;
use crate::Diagnostic;
use crate::diagnostic::SourceFile;

#[derive(Debug)]
pub struct Source {
    pub file: Arc<SourceFile>,
    /// Up to 26.2, with its imports written out.
    pub text: Text,
    /// What the game's import pass found. After an error, the text is never compiled.
    pub findings: Vec<Diagnostic>,
    /// The reason for each `#error` that the pass wrote, by its place in the text.
    pub written_errors: Vec<(usize, Diagnostic)>,
    /// Without and with backslashes carrying `//` comments on.
    readings: [OnceLock<Reading>; 2],
}

/// A source's tokens.
#[derive(Debug)]
pub struct Reading {
    /// Set where a backslash split a word. It is as long as the source's own text.
    rejoined: Option<String>,
    pub lexed: Lexed,
}

impl Source {
    pub fn new(file: Arc<SourceFile>, text: Text) -> Self {
        Self {
            file,
            text,
            findings: Vec::new(),
            written_errors: Vec::new(),
            readings: Default::default(),
        }
    }

    /// The tokens, and the text that they lie in.
    pub fn reading(&self, joins_comments: bool) -> (&Lexed, &str) {
        let text = &self.text.string;
        let read = || Reading::of(text, joins_comments);
        let reading = self.readings[usize::from(joins_comments)].get_or_init(read);
        (&reading.lexed, reading.rejoined.as_ref().unwrap_or(text))
    }

    pub fn is_read(&self) -> bool {
        self.readings[0].get().is_some()
    }
}

impl Reading {
    /// A backslash may fall within a word. Moving it to the word's end joins the halves, and leaves
    /// all other tokens in their places.
    fn of(text: &str, joins_comments: bool) -> Self {
        let lexed = Lexed::with(text, joins_comments);
        if lexed.continuations.is_empty() {
            return Self { rejoined: None, lexed };
        }
        let (mut rejoined, mut held, mut done) = (String::new(), String::new(), 0);
        let end = text.len() as u32;
        for continuation in lexed.continuations.iter().chain([&(end..end)]) {
            let mut between = &text[done..continuation.start as usize];
            if let Some(word_end) = between.find([' ', '\t', '\n', '\r']) {
                rejoined += &between[..word_end];
                rejoined.extend(held.drain(..));
                between = &between[word_end..];
            }
            rejoined += between;
            held += &text[continuation.start as usize..continuation.end as usize];
            if rejoined.ends_with([' ', '\t']) {
                rejoined.extend(held.drain(..));
            }
            done = continuation.end as usize;
        }
        rejoined += &held;
        if rejoined == text {
            return Self { rejoined: None, lexed };
        }
        Self { lexed: Lexed::with(&rejoined, joins_comments), rejoined: Some(rejoined) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_that_backslashes_split_is_one_token() {
        let reading = Reading::of("fl\\\no\\\r\nat x \\\ny", false);
        assert_eq!(reading.rejoined.as_deref(), Some("float\\\n\\\r\n x \\\ny"));
        assert_eq!(reading.lexed.token_count(), 3);
    }
}
