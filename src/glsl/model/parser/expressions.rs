//! The names and calls in an expression, and whether each name is read or written.

use super::state::Parser;
use super::stream::Places;
use super::words::is_identifier;
use crate::glsl::integers::evaluate;
use crate::glsl::lexer::is_name;
use crate::glsl::model::maps::HashMap;
use crate::glsl::model::{Access, Call, DeclarationId, Kind, Reference, Tokens};

/// No array's length or location is written with more tokens than this.
const MAX_CONSTANT_TOKENS: usize = 256;

/// What `operator` does to the variable before it.
fn access_by(operator: &str) -> Access {
    match operator {
        "=" => Access::Write,
        "++" | "--" | "+=" | "-=" | "*=" | "/=" | "%=" | "&=" | "|=" | "^=" | "<<=" | ">>=" => {
            Access::Both
        }
        _ => Access::Read,
    }
}

impl Parser<'_> {
    /// Reads one of the parts of `a = b, c = d`, or any other expression that is a statement.
    pub fn assignment(&mut self, places: Places) {
        let operator = self.stream.word(self.after_path(places.start));
        let name = self.stream.word(places.start);
        let target = self.resolve(name, self.stream.token(places.start));
        self.scan(places, target.filter(|_| access_by(operator) != Access::Read));
    }

    /// Records the names and calls at `places`, whose value goes into the variable `feeds`.
    pub fn scan(&mut self, places: Places, mut feeds: Option<DeclarationId>) {
        let first = self.parsed.references.len();
        let mut arguments_written = HashMap::default();
        for at in places.clone() {
            let name = self.stream.word(at);
            if !is_identifier(name) || self.stream.word_before(at) == "." {
                continue;
            }
            let token = self.stream.token(at);
            let target = self.resolve(name, token);
            let mut access = access_by(self.stream.word(self.after_path(at)));
            if matches!(self.stream.word_before(at), "++" | "--") {
                access = Access::Both;
            } else if let Some(&passed) = arguments_written.get(&at) {
                access = passed;
            }
            if access != Access::Read && (at != places.start || target != feeds) {
                feeds = None;
            }
            let reference = Reference { token, target, within: self.within, access, feeds: None };
            self.parsed.references.push(reference);
            if self.stream.word(at + 1) == "(" {
                self.call(at, &mut arguments_written);
            } else {
                self.path(at, reference);
            }
        }
        self.parsed.references[first..].iter_mut().for_each(|reference| reference.feeds = feeds);
    }

    /// The place after the name at `at` and all that selects from it, as in `a[1].b.xy`.
    fn after_path(&self, at: usize) -> usize {
        let mut at = self.stream.after_indices(at + 1);
        while self.stream.word(at) == "." && is_name(self.stream.word(at + 1)) {
            at = self.stream.after_indices(at + 2);
        }
        at
    }

    /// Records the members that follow the name at `at`.
    fn path(&mut self, mut at: usize, root: Reference) {
        let mut owner = root.target;
        while let Some(shape) = owner.and_then(|owner| self.declared(owner).shape) {
            at = self.stream.after_indices(at + 1) + 1;
            if self.stream.word_before(at) != "." {
                return;
            }
            owner = self.members.get(&(shape, self.stream.word(at))).copied();
            if owner.is_some() {
                let token = self.stream.token(at);
                self.parsed.references.push(Reference { token, target: owner, ..root });
            }
        }
    }

    /// Records the call at `at`, and adds the places of its `out` arguments to `written`.
    fn call(&mut self, at: usize, written: &mut HashMap<usize, Access>) {
        let name = self.stream.word(at);
        let arguments = self.stream.parts(self.stream.inside(at + 1));
        let accesses = match self.overloads.get(&(name, arguments.len())) {
            Some(overloads) => &overloads.accesses[..],
            None if matches!(name, "modf" | "frexp") => &[Access::Read, Access::Write],
            None => &[],
        };
        for (argument, &access) in arguments.iter().zip(accesses) {
            if access != Access::Read {
                written.insert(argument.start, access);
            }
        }
        self.parsed.calls.push(Call {
            token: self.stream.token(at),
            arguments: arguments.into_iter().map(|places| self.stream.tokens(places)).collect(),
            tokens: self.stream.tokens(at..self.stream.after(at + 1)),
        });
    }

    /// Points each call at the function that takes its number of arguments, past any prototype.
    pub fn aim_calls_at_bodies(&mut self) {
        let parsed = &mut self.parsed;
        for call in &parsed.calls {
            let overloads =
                self.overloads.get(&(self.model.word(call.token), call.arguments.len()));
            let index = parsed.references.partition_point(|other| other.token < call.token);
            if let Some(overloads) = overloads
                && let Some(target) = &mut parsed.references[index].target
                && parsed.declarations[target.0].kind == Kind::Function
            {
                *target = overloads.first;
            }
        }
    }

    /// The value of `tokens`, if they are a whole number that is known before the shader runs.
    pub fn constant(&self, tokens: Tokens) -> Option<i32> {
        if tokens.len() > MAX_CONSTANT_TOKENS {
            return None;
        }
        let words =
            self.model.words(tokens.clone()).filter(|word| !matches!(*word, "int" | "uint"));
        let words: Vec<&str> = words
            .map(|word| if is_name(word) { word } else { word.trim_end_matches(['u', 'U']) })
            .collect();
        evaluate(&words, &|name| self.declared(self.resolve(name, tokens.start)?).constant)
    }
}
