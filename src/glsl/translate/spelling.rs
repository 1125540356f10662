//! A shader's tokens, open to change one by one.

use std::borrow::Cow;

/// A model's tokens as they are to be written. Each stays on its line, by which errors are placed.
pub struct Words<'a>(pub Vec<Cow<'a, str>>);

impl Words<'_> {
    pub fn replace(&mut self, token: usize, text: impl Into<String>) {
        self.0[token] = Cow::Owned(text.into());
    }

    /// Leaves nothing in its place.
    pub fn take(&mut self, token: usize) -> String {
        std::mem::take(&mut self.0[token]).into_owned()
    }

    pub fn prepend(&mut self, token: usize, text: &str) {
        self.0[token].to_mut().insert_str(0, text);
    }

    pub fn append(&mut self, token: usize, text: &str) {
        self.0[token].to_mut().push_str(text);
    }
}
