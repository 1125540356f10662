//! The place in a document that the editor asks about, and the kinds of answer.

use std::sync::Arc;

use super::protocol::Completion;
use super::view::View;
use crate::diagnostic::{SourceFile, Span};
use crate::game::Releases;

pub struct Cursor {
    pub file: Arc<SourceFile>,
    pub offset: usize,
    /// Newest first. Empty for a file that is in no pack.
    pub views: Vec<View>,
}

/// What can be said about a place in one kind of file.
pub trait Language {
    /// As Markdown.
    fn hover(&self, cursor: &Cursor) -> Option<String>;

    fn completions(&self, cursor: &Cursor) -> Vec<Completion>;

    fn definition(&self, _cursor: &Cursor) -> Option<Definition> {
        None
    }
}

/// Where something is declared.
pub struct Definition {
    pub span: Span,
    /// For a file of the game's, where in the cache its copy belongs, such as `26.2/assets/...`.
    pub copy: Option<String>,
}

impl Cursor {
    pub fn text_before(&self) -> &str {
        &self.file.text[..self.offset]
    }

    /// The letters that end at the cursor and for which `is_in_word` holds.
    pub fn typed(&self, is_in_word: impl Fn(char) -> bool) -> Span {
        self.file.span(self.text_before().trim_end_matches(is_in_word).len()..self.offset)
    }

    /// The key whose value starts with `typed`. JSON is seldom whole while it is being typed, so
    /// this looks no further back than that key.
    pub fn json_key_before(&self, typed: &Span) -> Option<&str> {
        let before = self.file.text[..typed.range.start].trim_end_matches(['"', '[']).trim_end();
        let quoted_key = before.strip_suffix(':')?.trim_end().strip_suffix('"')?;
        quoted_key.rsplit('"').next()
    }

    pub fn releases(&self) -> Releases {
        self.views.iter().map(View::release).collect()
    }
}

impl Definition {
    pub fn new(span: Span, view: &View, path: &str) -> Self {
        let copy = span.file.is_vanilla.then(|| format!("{}/{path}", view.release()));
        Self { span, copy }
    }

    pub fn of_file(view: &View, path: &str) -> Option<Self> {
        let file = view.stack.find(path)?.text().ok()?;
        Some(Self::new(file.span(0..0), view, path))
    }
}
