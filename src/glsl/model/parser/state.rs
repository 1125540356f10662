//! What the parser has read so far.

use super::stream::{Places, Stream};
use crate::glsl::model::maps::HashMap;
use crate::glsl::model::{Access, Call, Declaration, DeclarationId, Model, Reference};

/// Code that nests deeper than this still has its names read, but no longer its declarations.
pub const MAX_DEPTH: usize = 100;

#[derive(Default)]
pub struct Parsed {
    pub declarations: Vec<Declaration>,
    pub references: Vec<Reference>,
    pub calls: Vec<Call>,
    /// The tokens of each pair of brackets.
    pub brackets: Vec<[usize; 2]>,
}

pub struct Parser<'a> {
    pub model: &'a Model,
    pub stream: Stream<'a>,
    pub parsed: Parsed,
    pub scopes: Scopes<'a>,
    /// The members of each struct and block, by name.
    pub members: HashMap<(DeclarationId, &'a str), DeclarationId>,
    /// The functions so far, by name and number of parameters.
    pub overloads: HashMap<(&'a str, usize), Overloads>,
    /// The function, macro or global's value that is being read.
    pub within: Option<DeclarationId>,
    pub depth: usize,
}

/// Functions that a call could mean, since the types of its arguments are not worked out.
pub struct Overloads {
    /// The first with a body, or else the first prototype.
    pub first: DeclarationId,
    /// What they do with each argument.
    pub accesses: Vec<Access>,
}

#[derive(Default)]
pub struct Scopes<'a> {
    /// The declarations of each name, innermost last.
    pub visible: HashMap<&'a str, Vec<DeclarationId>>,
    /// The names that each open scope has declared. The global scope is not among them.
    pub open: Vec<Vec<&'a str>>,
    /// The definitions of each macro, in the order of the text.
    pub macros: HashMap<&'a str, Vec<DeclarationId>>,
}

impl<'a> Parser<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self {
            model,
            stream: Stream::default(),
            parsed: Parsed::default(),
            scopes: Scopes::default(),
            members: HashMap::default(),
            overloads: HashMap::default(),
            within: None,
            depth: 0,
        }
    }

    /// Goes on to read `tokens`, and gives their places.
    pub fn open(&mut self, tokens: impl Iterator<Item = usize>) -> Places {
        self.stream = Stream::new(self.model, tokens, &mut self.parsed.brackets);
        self.stream.places()
    }

    pub fn add(&mut self, declaration: Declaration) -> DeclarationId {
        let id = DeclarationId(self.parsed.declarations.len());
        self.parsed.declarations.push(Declaration { id, ..declaration });
        id
    }

    pub fn declared(&self, id: DeclarationId) -> &Declaration {
        &self.parsed.declarations[id.0]
    }

    pub fn declared_mut(&mut self, id: DeclarationId) -> &mut Declaration {
        &mut self.parsed.declarations[id.0]
    }
}
