//! A row of tokens with no directives among them, and with its brackets paired.

use crate::glsl::model::{Model, Tokens};

/// A run of places in a [`Stream`], which are not the numbers of tokens.
pub type Places = std::ops::Range<usize>;

#[derive(Default)]
pub struct Stream<'a> {
    items: Vec<Item<'a>>,
}

struct Item<'a> {
    word: &'a str,
    token: u32,
    /// The place after it or, for an opening bracket, after all that it holds.
    after: u32,
    is_closed: bool,
}

/// By how much `word` changes the number of open brackets.
pub fn opens(word: &str) -> isize {
    match word {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

impl<'a> Stream<'a> {
    /// Adds the tokens of each pair of brackets to `pairs`.
    pub fn new(
        model: &'a Model,
        tokens: impl Iterator<Item = usize>,
        pairs: &mut Vec<[usize; 2]>,
    ) -> Self {
        let items = (1..).zip(tokens).map(|(after, token)| Item {
            word: model.word(token),
            token: token as u32,
            after,
            is_closed: false,
        });
        let mut stream = Self { items: items.collect() };
        stream.pair_brackets(pairs);
        stream
    }

    /// A `(` or `[` that is never closed ends with its statement, so that the rest can be read.
    fn pair_brackets(&mut self, pairs: &mut Vec<[usize; 2]>) {
        let mut open: Vec<usize> = Vec::new();
        for at in self.places() {
            let word = self.word(at);
            while matches!(word, ";" | "}")
                && let Some(opener) = open.pop_if(|opener| !self.may_hold(*opener, word))
            {
                self.items[opener].after = at as u32;
            }
            let wanted = match word {
                ")" => "(",
                "]" => "[",
                "}" => "{",
                _ => {
                    open.extend((opens(word) > 0).then_some(at));
                    continue;
                }
            };
            if let Some(opener) = open.pop_if(|opener| self.word(*opener) == wanted) {
                self.items[opener].after = at as u32 + 1;
                self.items[opener].is_closed = true;
                pairs.push([self.token(opener), self.token(at)]);
            }
        }
        for opener in open {
            self.items[opener].after = self.items.len() as u32;
        }
    }

    fn may_hold(&self, opener: usize, word: &str) -> bool {
        self.word(opener) == "{" || (word == ";" && self.word_before(opener) == "for")
    }

    pub fn places(&self) -> Places {
        0..self.items.len()
    }

    /// Empty past the end.
    pub fn word(&self, at: usize) -> &'a str {
        self.items.get(at).map_or("", |item| item.word)
    }

    pub fn word_before(&self, at: usize) -> &'a str {
        at.checked_sub(1).map_or("", |before| self.word(before))
    }

    /// The number of the token at `at` or, past the end, the number after the last.
    pub fn token(&self, at: usize) -> usize {
        match self.items.get(at) {
            Some(item) => item.token as usize,
            None => self.items.last().map_or(0, |last| last.token as usize + 1),
        }
    }

    pub fn tokens(&self, places: Places) -> Tokens {
        let start = self.token(places.start);
        let end = places.end.min(self.items.len());
        if end > places.start { start..self.token(end - 1) + 1 } else { start..start }
    }

    /// The next place that is not within the bracket at `at`.
    pub fn after(&self, at: usize) -> usize {
        self.items.get(at).map_or(at + 1, |item| item.after as usize)
    }

    /// What the bracket at `opener` holds.
    pub fn inside(&self, opener: usize) -> Places {
        let is_closed = self.items.get(opener).is_some_and(|item| item.is_closed);
        opener + 1..self.after(opener) - usize::from(is_closed)
    }

    /// The place after any square brackets at `at`.
    pub fn after_indices(&self, mut at: usize) -> usize {
        while self.word(at) == "[" {
            at = self.after(at);
        }
        at
    }

    /// The parts between the commas that lie outside any bracket. Nothing has no parts.
    pub fn parts(&self, places: Places) -> Vec<Places> {
        let (mut parts, mut start, mut at) = (Vec::new(), places.start, places.start);
        while at < places.end {
            if self.word(at) == "," {
                parts.push(start..at);
                start = at + 1;
            }
            at = self.after(at);
        }
        parts.extend((!places.is_empty()).then_some(start..places.end));
        parts
    }
}
