//! The model itself, and what it tells of names.

use std::ops::Index;

use super::declaration::{Call, Declaration, DeclarationId, Kind, Reference};
use super::directives::Directive;
use super::tokens::Token;

/// One text, read. Its tokens go by their numbers, and comments lie in the gaps between them.
#[derive(Clone, Debug)]
pub struct Model {
    pub(super) text: String,
    pub(super) tokens: Vec<Token>,
    /// In the order of the text.
    pub directives: Vec<Directive>,
    /// Macros first, and then the rest in the order of the text.
    pub declarations: Vec<Declaration>,
    /// Each mention of a name outside its declaration, in the order of the text.
    pub references: Vec<Reference>,
    /// In the order of the text. The constructors of built-in types are not calls.
    pub calls: Vec<Call>,
}

impl Model {
    /// What is declared outside any function or struct, with the members of blocks and the macros.
    pub fn globals(&self) -> impl Iterator<Item = &Declaration> {
        self.declarations.iter().filter(|declaration| declaration.is_global)
    }

    /// The first global called `name`. For a function, that may be its prototype.
    pub fn global(&self, name: &str) -> Option<&Declaration> {
        self.globals().find(|declaration| declaration.name == name)
    }

    /// The functions called `name` that have a body: one for each overload and each `#if` arm.
    pub fn functions<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Declaration> {
        self.globals().filter(move |global| {
            global.kind == Kind::Function && global.name == name && global.body.is_some()
        })
    }

    /// The declarations in scope at `token`, with those that an inner one hides.
    pub fn visible_at(&self, token: usize) -> impl Iterator<Item = &Declaration> {
        self.declarations.iter().filter(move |declaration| declaration.scope.contains(&token))
    }

    pub fn reference_at(&self, token: usize) -> Option<&Reference> {
        let index = self.references.binary_search_by_key(&token, |reference| reference.token);
        Some(&self.references[index.ok()?])
    }

    /// The call whose function is named at `token`.
    pub fn call_at(&self, token: usize) -> Option<&Call> {
        let index = self.calls.binary_search_by_key(&token, |call| call.token);
        Some(&self.calls[index.ok()?])
    }

    /// What the name at `token` declares or refers to, if this text declares it.
    pub fn definition(&self, token: usize) -> Option<&Declaration> {
        match self.reference_at(token) {
            Some(reference) => Some(&self[reference.target?]),
            None => self.declarations.iter().find(|declaration| declaration.token == token),
        }
    }

    /// The mentions of the global `name`, whether it is declared here, in an import or by GLSL.
    pub fn mentions<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Reference> {
        self.references.iter().filter(move |reference| {
            self.word(reference.token) == name
                && self.word_before(reference.token) != "."
                && reference.target.is_none_or(|target| self[target].is_global)
        })
    }

    /// The calls of the function or macro `name`, wherever that is declared.
    pub fn calls_of<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Call> {
        self.calls.iter().filter(move |call| self.word(call.token) == name)
    }

    /// The token of `qualifier`, such as `flat`, or `location` within `layout(...)`.
    pub fn qualifier(&self, declaration: &Declaration, qualifier: &str) -> Option<usize> {
        declaration.qualifiers.clone().find(|&token| self.word(token) == qualifier)
    }

    /// Whether it is the name after a block, as `info` is in `uniform Info { ... } info;`.
    pub fn is_instance(&self, declaration: &Declaration) -> bool {
        declaration.shape.is_some_and(|shape| self[shape].kind == Kind::Block)
    }
}

impl Index<DeclarationId> for Model {
    type Output = Declaration;

    fn index(&self, id: DeclarationId) -> &Declaration {
        &self.declarations[id.0]
    }
}
