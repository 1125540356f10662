//! The preprocessor's view of a text: lines of tokens that know their places.

use std::borrow::Cow;
use std::ops::Range;

use crate::glsl::unit::Origin;
use crate::{Diagnostic, Error};

/// A diagnostic that does not yet know its file.
pub struct Fault {
    pub error: Error,
    pub origin: Origin,
}

pub fn fault<T>(diagnostic: Diagnostic, origin: Origin) -> Result<T, Fault> {
    Err(Fault { error: diagnostic.into(), origin })
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub text: Cow<'a, str>,
    pub origin: Origin,
    /// Met within its own expansion, so not expanded again.
    pub is_spent: bool,
    /// Part of an argument that has been expanded already.
    pub was_argument: bool,
}

impl<'a> Token<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>, origin: Origin) -> Self {
        Self { text: text.into(), origin, is_spent: false, was_argument: false }
    }
}

/// One line of one inclusion.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a str,
    pub ranges: &'a [Range<u32>],
    pub inclusion: u32,
}

impl<'a> Line<'a> {
    pub fn count(self) -> usize {
        self.ranges.len()
    }

    /// Empty past the last.
    pub fn word(self, index: usize) -> &'a str {
        let range = self.ranges.get(index);
        range.map_or("", |range| &self.text[range.start as usize..range.end as usize])
    }

    /// Whether white space or a comment parts the token at `index` from the one before.
    pub fn is_spaced(self, index: usize) -> bool {
        self.ranges.get(index).is_none_or(|range| self.ranges[index - 1].end < range.start)
    }

    /// The place of the token at `index`, or of the last.
    pub fn origin(self, index: usize) -> Origin {
        let range = &self.ranges[index.min(self.ranges.len() - 1)];
        Origin { inclusion: self.inclusion, start: range.start, end: range.end }
    }

    pub fn whole(self) -> Origin {
        Origin { end: self.origin(usize::MAX).end, ..self.origin(0) }
    }

    /// The text from the token at `first` to the last.
    pub fn rest(self, first: usize) -> &'a str {
        let end = self.whole().end as usize;
        self.ranges.get(first).map_or("", |range| &self.text[range.start as usize..end])
    }
}
