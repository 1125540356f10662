//! Merges two versions of a shader three ways, against the text that both were made from.
//!
//! Layout and comments count for nothing. Statements are lined up first, and tokens only where both
//! versions changed the same statements, since a `;` or a `float` alone lines up with too much.

mod regions;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::Range;

use crate::glsl::Model;
use crate::glsl::model::{DirectiveKind, Kind, Tokens};
use crate::rewrite::Rewrite;
pub use regions::Side;
use regions::{Region, Touching, regions};

/// The bytes in which the two versions differ from the base and from each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    pub lower: Range<usize>,
    pub upper: Range<usize>,
}

pub struct Combined {
    /// With the winner's side of each conflict.
    pub text: String,
    pub conflicts: Vec<Conflict>,
}

pub fn combine(base: &str, lower: &str, upper: &str, winner: Side) -> Combined {
    let [base, lower, upper] = [base, lower, upper].map(Version::new);
    let mut merger = Merger {
        base: &base,
        lower: &lower,
        upper: &upper,
        winner,
        text: String::new(),
        follows_directive: false,
        conflicts: Vec::new(),
    };
    let [of_base, of_lower, of_upper] = [&base, &lower, &upper].map(Version::statements);
    for region in regions(&of_base, &of_lower, &of_upper, Touching::MayBeApart) {
        let are_both_added = region.base.is_empty() && region.lower_changes && region.upper_changes;
        if !(are_both_added && merger.add_both(&region, &of_lower, &of_upper)) {
            merger.merge_statements(&region);
        }
    }
    let [base_end, lower_end, upper_end] =
        [&base, &lower, &upper].map(|version| version.model.tokens().end);
    let ending = merger.gap(base_end, lower_end, upper_end);
    Combined { text: without_repeats(&(merger.text + &ending)), conflicts: merger.conflicts }
}

/// Where two texts first differ, if they do in more than layout and comments.
pub fn first_difference(lower: &str, upper: &str) -> Option<Conflict> {
    let [lower, upper] = [lower, upper].map(Version::new);
    let end = lower.model.tokens().end.max(upper.model.tokens().end);
    let token = (0..end).find(|&token| lower.word(token) != upper.word(token))?;
    let bytes = |model: &Model| model.bytes(token..model.tokens().end.min(token + 1));
    Some(Conflict { lower: bytes(&lower.model), upper: bytes(&upper.model) })
}

/// A token as it is compared. The end of a directive's line has meaning, unlike any other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Word<'a> {
    text: &'a str,
    ends_directive: bool,
}

struct Version {
    model: Model,
    /// The first token of each statement, and then the end.
    starts: Vec<usize>,
}

impl Version {
    fn new(text: &str) -> Self {
        let model = Model::new(text);
        let starts_statement = |&token: &usize| match model.directive_at(token) {
            Some(directive) => directive.tokens.start == token,
            None if token == 0 => true,
            None => {
                matches!(model.word_before(token), ";" | "{" | "}")
                    || model.directive_at(token - 1).is_some()
            }
        };
        let starts = model.tokens().filter(starts_statement).chain([model.tokens().end]).collect();
        Self { model, starts }
    }

    fn word(&self, token: usize) -> Word<'_> {
        let directive = self.model.directive_at(token);
        let ends_directive = directive.is_some_and(|directive| directive.tokens.end == token + 1);
        Word { text: self.model.word(token), ends_directive }
    }

    fn words(&self, tokens: Tokens) -> Vec<Word<'_>> {
        tokens.map(|token| self.word(token)).collect()
    }

    fn statements(&self) -> Vec<Vec<Word<'_>>> {
        self.starts.windows(2).map(|pair| self.words(pair[0]..pair[1])).collect()
    }

    fn tokens_of(&self, statements: &Range<usize>) -> Tokens {
        self.starts[statements.start]..self.starts[statements.end]
    }

    /// Whether `statements` close every bracket and `#if` that they open, and no other.
    fn stand_alone(&self, statements: &Range<usize>) -> bool {
        let mut depth = 0;
        for token in self.tokens_of(statements) {
            let directive = self.model.directive_at(token).map(|directive| directive.kind);
            match (self.model.word(token), directive) {
                ("#", Some(DirectiveKind::If)) | ("{" | "(" | "[", None) => depth += 1,
                ("#", Some(DirectiveKind::EndIf)) | ("}" | ")" | "]", None) => depth -= 1,
                ("#", Some(DirectiveKind::Else)) if depth == 0 => return false,
                _ => {}
            }
            if depth < 0 {
                return false;
            }
        }
        depth == 0
    }
}

struct Merger<'a> {
    base: &'a Version,
    lower: &'a Version,
    upper: &'a Version,
    winner: Side,
    text: String,
    follows_directive: bool,
    conflicts: Vec<Conflict>,
}

impl Merger<'_> {
    /// Keeps the statements that both versions add at one place, the lower's first, and what they
    /// start and end with alike once. Tells whether that could be done.
    fn add_both(
        &mut self,
        region: &Region,
        of_lower: &[Vec<Word>],
        of_upper: &[Vec<Word>],
    ) -> bool {
        let (lower, upper) = (&of_lower[region.lower.clone()], &of_upper[region.upper.clone()]);
        let is_same = |(one, other): &(&Vec<Word>, &Vec<Word>)| one == other;
        let head = lower.iter().zip(upper).take_while(is_same).count();
        let tail =
            lower[head..].iter().rev().zip(upper[head..].iter().rev()).take_while(is_same).count();
        for [head, tail] in [[head, tail], [0, 0]] {
            let own = |whole: &Range<usize>| whole.start + head..whole.end - tail;
            let (lowers, uppers) = (own(&region.lower), own(&region.upper));
            if self.lower.stand_alone(&lowers) && self.upper.stand_alone(&uppers) {
                self.copy(self.lower, self.lower.tokens_of(&(region.lower.start..lowers.end)));
                self.copy(self.upper, self.upper.tokens_of(&(uppers.start..region.upper.end)));
                return true;
            }
        }
        false
    }

    fn merge_statements(&mut self, statements: &Region) {
        let whole = Region {
            base: self.base.tokens_of(&statements.base),
            lower: self.lower.tokens_of(&statements.lower),
            upper: self.upper.tokens_of(&statements.upper),
            ..*statements
        };
        if !(whole.lower_changes && whole.upper_changes) {
            return self.merge_tokens(&whole);
        }
        let base = self.base.words(whole.base.clone());
        let lower = self.lower.words(whole.lower.clone());
        let upper = self.upper.words(whole.upper.clone());
        let within =
            |whole: &Tokens, part: &Tokens| whole.start + part.start..whole.start + part.end;
        let parts: Vec<_> = regions(&base, &lower, &upper, Touching::IsOverlap)
            .iter()
            .map(|part| Region {
                base: within(&whole.base, &part.base),
                lower: within(&whole.lower, &part.lower),
                upper: within(&whole.upper, &part.upper),
                ..*part
            })
            .collect();
        // Half of one statement and half of another would be neither's, so the winner gets them all.
        if parts.iter().any(|part| self.is_conflict(part)) {
            self.merge_tokens(&whole);
        } else {
            parts.iter().for_each(|part| self.merge_tokens(part));
        }
    }

    fn is_conflict(&self, region: &Region) -> bool {
        region.lower_changes
            && region.upper_changes
            && self.lower.words(region.lower.clone()) != self.upper.words(region.upper.clone())
    }

    fn merge_tokens(&mut self, region: &Region) {
        let Region { base, lower, upper, .. } = region.clone();
        if self.is_conflict(region) {
            self.conflicts.push(Conflict {
                lower: self.lower.model.bytes(lower.clone()),
                upper: self.upper.model.bytes(upper.clone()),
            });
        }
        match (region.lower_changes, region.upper_changes, self.winner) {
            (true, false, _) | (true, true, Side::Lower) => self.copy(self.lower, lower),
            (false, true, _) | (true, true, Side::Upper) => self.copy(self.upper, upper),
            (false, false, _) => {
                for (offset, token) in upper.enumerate() {
                    let gap = self.gap(base.start + offset, lower.start + offset, token);
                    self.push(&gap, self.upper, token);
                }
            }
        }
    }

    /// The space before a token that all three share, with the comments that either version adds.
    fn gap(&self, base: usize, lower: usize, upper: usize) -> String {
        let base = self.base.model.gap_before(base);
        let lower = self.lower.model.gap_before(lower);
        let upper = self.upper.model.gap_before(upper);
        if lower.trim() == base.trim() || lower.trim() == upper.trim() {
            upper.into()
        } else if upper.trim() == base.trim() || upper.trim().is_empty() {
            lower.into()
        } else {
            format!("{lower}{upper}")
        }
    }

    fn copy(&mut self, version: &Version, tokens: Tokens) {
        for token in tokens {
            self.push(version.model.gap_before(token), version, token);
        }
    }

    /// Keeps tokens apart that came from different versions.
    fn push(&mut self, gap: &str, version: &Version, token: usize) {
        let Word { text, ends_directive } = version.word(token);
        let starts_directive = text == "#"
            && version
                .model
                .directive_at(token)
                .is_some_and(|directive| directive.tokens.start == token);
        let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
        let needs_line = self.follows_directive || (starts_directive && !self.text.is_empty());
        if needs_line
            && !gap.trim_start_matches([' ', '\t']).starts_with(['\r', '\n'])
            && !ends_in_new_line(gap)
        {
            self.text.push('\n');
        } else if gap.is_empty() && self.text.ends_with(is_in_name) && text.starts_with(is_in_name)
        {
            self.text.push(' ');
        }
        self.text += gap;
        self.text += text;
        self.follows_directive = ends_directive;
    }
}

fn ends_in_new_line(gap: &str) -> bool {
    gap.trim_end_matches([' ', '\t']).ends_with('\n')
}

/// Takes out the second of two equal imports or declarations, which both versions may have added.
fn without_repeats(text: &str) -> String {
    Rewrite::of(text, |rewrite| {
        let model = rewrite.model;
        let declares =
            |kind| matches!(kind, Kind::Variable | Kind::Block | Kind::Struct | Kind::Function);
        let declarations = model.globals().filter(|global| declares(global.kind));
        let mut statements: Vec<Tokens> =
            declarations.map(|global| global.statement.clone()).collect();
        statements.dedup();
        statements.extend(model.imports().map(|import| import.tokens));
        let mut seen = HashSet::new();
        for statement in statements {
            let conditions = model.conditions(statement.start).into_iter();
            let tests: Vec<_> =
                conditions.map(|condition| (condition.test, condition.holds)).collect();
            if !seen.insert((tests, model.words(statement.clone()).collect::<Vec<_>>())) {
                rewrite.remove(statement);
            }
        }
    })
}
