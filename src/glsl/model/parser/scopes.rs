//! Which declaration a name means, at the place that the parser has come to.

use super::state::Parser;
use crate::glsl::model::DeclarationId;

impl<'a> Parser<'a> {
    pub fn is_at_top(&self) -> bool {
        self.scopes.open.is_empty()
    }

    pub fn open_scope(&mut self) {
        self.scopes.open.push(Vec::new());
    }

    /// Ends the innermost scope just before the token `end`.
    pub fn close_scope(&mut self, end: usize) {
        for name in self.scopes.open.pop().unwrap_or_default() {
            if let Some(id) = self.scopes.visible.get_mut(name).and_then(Vec::pop) {
                self.declared_mut(id).scope.end = end;
            }
        }
    }

    /// Makes `id` visible under its name, to the end of the innermost scope.
    pub fn bring_into_scope(&mut self, id: DeclarationId) {
        let token = self.declared(id).token;
        let name = self.model.word(token);
        self.declared_mut(id).scope = token..self.model.tokens().end + 1;
        self.scopes.visible.entry(name).or_default().push(id);
        if let Some(names) = self.scopes.open.last_mut() {
            names.push(name);
        }
    }

    /// What `name` means at `token`. A macro comes before any other declaration.
    pub fn resolve(&self, name: &str, token: usize) -> Option<DeclarationId> {
        let as_macro = self.scopes.macros.get(name).and_then(|definitions| {
            let passed = definitions.partition_point(|&id| self.declared(id).scope.start <= token);
            definitions[..passed].last().filter(|&&id| self.declared(id).scope.contains(&token))
        });
        as_macro.or_else(|| self.scopes.visible.get(name)?.last()).copied()
    }
}
