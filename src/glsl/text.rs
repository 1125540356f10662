//! Text pieced together from files, which remembers where each piece came from.

use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::{SourceFile, Span};

/// The imports that led to a piece, innermost first.
pub type Chain = Arc<[Span]>;

#[derive(Debug, Default)]
pub struct Text {
    pub string: String,
    pieces: Vec<Piece>,
}

#[derive(Debug)]
struct Piece {
    start: usize,
    origin: Span,
    /// Whether the piece is the origin's own text, and not something written in its place.
    is_copy: bool,
    chain: Chain,
}

impl Text {
    pub fn of(file: &Arc<SourceFile>) -> Self {
        let mut text = Self::default();
        text.copy(file.span(0..file.text.len()), &Chain::default());
        text
    }

    pub fn copy(&mut self, origin: Span, chain: &Chain) {
        let start = self.string.len();
        self.string += &origin.file.text[origin.range.clone()];
        self.pieces.push(Piece { start, origin, is_copy: true, chain: chain.clone() });
    }

    /// Adds `text`, for which `origin` is to blame.
    pub fn write(&mut self, text: &str, origin: Span, chain: &Chain) {
        let start = self.string.len();
        self.string += text;
        self.pieces.push(Piece { start, origin, is_copy: false, chain: chain.clone() });
    }

    /// Where `range` of the text came from, and through which imports.
    pub fn trace(&self, range: Range<usize>) -> (Span, &Chain) {
        let index = self.pieces.partition_point(|piece| piece.start <= range.start);
        let Piece { start, origin, is_copy, chain } = &self.pieces[index.saturating_sub(1)];
        let in_file = |offset: usize| (offset - start + origin.range.start).min(origin.range.end);
        if !is_copy {
            return (origin.clone(), chain);
        }
        (origin.file.span(in_file(range.start)..in_file(range.end)), chain)
    }

    /// Where the start of `span` lies in the text.
    pub fn offset_of(&self, span: &Span) -> Option<usize> {
        let Piece { start, origin, .. } =
            self.pieces.iter().find(|Piece { origin, is_copy, .. }| {
                *is_copy
                    && Arc::ptr_eq(&origin.file, &span.file)
                    && origin.range.contains(&span.range.start)
            })?;
        Some(start + span.range.start - origin.range.start)
    }

    /// The files that the text draws on, some of them more than once.
    pub fn files(&self) -> impl Iterator<Item = &Arc<SourceFile>> {
        self.pieces.iter().map(|piece| &piece.origin.file)
    }
}
