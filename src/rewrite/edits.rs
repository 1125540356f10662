//! Gathers edits, and makes the new text from them.

use std::ops::Range;

use crate::glsl::Model;
use crate::glsl::model::Tokens;

/// Edits to one text, all of which refer to it as it was.
///
/// An edit within a part that another edit replaces or removes is dropped. Of the insertions at one
/// place, those below a line come before those above the next, and otherwise the first made is first.
pub struct Rewrite<'a> {
    pub model: &'a Model,
    changes: Vec<Change>,
}

struct Change {
    bytes: Range<usize>,
    text: String,
    /// Whether it belongs to the text before it, as an `#endif` does.
    is_trailing: bool,
}

impl<'a> Rewrite<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, changes: Vec::new() }
    }

    /// The text that `edit` makes of `text`.
    pub fn of(text: &str, edit: impl FnOnce(&mut Rewrite)) -> String {
        let model = Model::new(text);
        let mut rewrite = Rewrite::new(&model);
        edit(&mut rewrite);
        rewrite.finish()
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    pub fn replace(&mut self, tokens: Tokens, text: impl Into<String>) {
        self.change(self.model.bytes(tokens), text);
    }

    pub fn replace_word(&mut self, token: usize, text: impl Into<String>) {
        self.replace(token..token + 1, text);
    }

    pub fn insert_before(&mut self, token: usize, text: impl Into<String>) {
        self.replace(token..token, text);
    }

    pub fn insert_after(&mut self, token: usize, text: impl Into<String>) {
        let end = self.model.bytes(token..token + 1).end;
        self.change(end..end, text);
    }

    /// Puts text on both sides of `tokens`, which other edits may still change.
    pub fn surround(&mut self, tokens: Tokens, before: &str, after: &str) {
        let bytes = self.model.bytes(tokens);
        self.change(bytes.start..bytes.start, before);
        self.change(bytes.end..bytes.end, after);
    }

    pub(super) fn change(&mut self, bytes: Range<usize>, text: impl Into<String>) {
        self.changes.push(Change { bytes, text: text.into(), is_trailing: false });
    }

    pub(super) fn insert_trailing(&mut self, at: usize, text: impl Into<String>) {
        self.changes.push(Change { bytes: at..at, text: text.into(), is_trailing: true });
    }

    /// The edits in the order of the text, with none that overlap, and with the text's line ends.
    fn settle(mut self) -> Vec<Change> {
        // At one place insertions come first, and then the change that reaches furthest.
        self.changes.sort_by_key(|Change { bytes, is_trailing, .. }| {
            (bytes.start, !is_trailing, !bytes.is_empty(), std::cmp::Reverse(bytes.end))
        });
        let has_returns = self.model.text().contains("\r\n");
        let (mut settled, mut end) = (Vec::new(), 0);
        for mut change in self.changes {
            let goes_on_removing = change.text.is_empty() && change.bytes.end > end;
            if change.bytes.start < end && !goes_on_removing {
                continue;
            }
            change.bytes.start = change.bytes.start.max(end);
            end = change.bytes.end;
            if has_returns {
                change.text = change.text.replace("\r\n", "\n").replace('\n', "\r\n");
            }
            settled.push(change);
        }
        settled
    }

    /// The edited text.
    pub fn finish(self) -> String {
        let whole = 0..self.model.text().len();
        self.finish_part(whole)
    }

    /// The edited text of `part`, which holds all the edits.
    pub(super) fn finish_part(self, part: Range<usize>) -> String {
        let old = &self.model.text()[..part.end];
        let (mut new, mut copied) = (String::with_capacity(part.len()), part.start);
        for Change { bytes, text, .. } in self.settle() {
            new += &old[copied..bytes.start];
            new += &text;
            copied = bytes.end;
        }
        new + &old[copied..]
    }
}
