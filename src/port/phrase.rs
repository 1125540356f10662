//! Finds a run of tokens, however it is spaced.

use std::sync::Arc;

use crate::diagnostic::{SourceFile, Span};
use crate::glsl::Model;
use crate::glsl::model::Tokens;

/// Each run of `model`'s tokens that reads as `phrase` does, and that is no member or local.
pub fn find(model: &Model, phrase: &str) -> Vec<Tokens> {
    let phrase = Model::new(phrase);
    let (length, first) = (phrase.tokens().len(), phrase.word(0));
    let is_match = |&start: &usize| {
        let is_local = |token| model.definition(token).is_some_and(|named| !named.is_global);
        model.word(start) == first
            && model.words(start..start + length).eq(phrase.words(phrase.tokens()))
            && model.word_before(start) != "."
            && !is_local(start)
    };
    model.tokens().filter(is_match).map(|start| start..start + length).collect()
}

/// Where `model` holds any of `phrases`, other than to declare them, in the order of the text.
pub fn uses(model: &Model, phrases: &[&str]) -> Vec<Tokens> {
    let mut found: Vec<Tokens> = phrases.iter().flat_map(|phrase| find(model, phrase)).collect();
    found.retain(|tokens| model.globals().all(|global| global.token != tokens.start));
    found.sort_by_key(|tokens| tokens.start);
    found
}

/// The same in one of the author's files.
pub fn places(file: &Arc<SourceFile>, phrases: &[&str]) -> Vec<Span> {
    let model = Model::new(file.text.as_str());
    uses(&model, phrases).into_iter().map(|tokens| file.span(model.bytes(tokens))).collect()
}
