//! Macros, as declarations whose bodies mention other names.

use super::state::Parser;
use crate::glsl::lexer::is_name;
use crate::glsl::model::{Declaration, DeclarationId, Directive, DirectiveKind, Kind};

impl Parser<'_> {
    pub fn declare_macros(&mut self) -> Vec<DeclarationId> {
        let (model, mut macros) = (self.model, Vec::new());
        for directive in &model.directives {
            let name = model.words(directive.arguments()).next().unwrap_or_default();
            if directive.kind == DirectiveKind::Define && is_name(name) {
                let id = self.declare_macro(directive);
                self.scopes.macros.entry(name).or_default().push(id);
                macros.push(id);
            } else if directive.kind == DirectiveKind::Undefine
                && let Some(&id) = self.scopes.macros.get(name).and_then(|ids| ids.last())
            {
                let scope = &mut self.declared_mut(id).scope;
                scope.end = scope.end.min(directive.tokens.end);
            }
        }
        macros
    }

    fn declare_macro(&mut self, directive: &Directive) -> DeclarationId {
        let (model, token, end) = (self.model, directive.arguments().start, directive.tokens.end);
        let has_parameters = token + 1 < end
            && model.word(token + 1) == "("
            && model.gap_before(token + 1).is_empty();
        let mut value = token + 1..end;
        if has_parameters {
            value.start = value.clone().find(|&at| model.word(at) == ")").map_or(end, |at| at + 1);
        }
        let id = self.add(Declaration {
            kind: Kind::Macro,
            name: model.word(token).into(),
            token,
            qualifiers: token..token,
            declarator: token..end,
            statement: directive.tokens.clone(),
            value: Some(value.clone()),
            constant: self.constant(value.clone()).filter(|_| !has_parameters),
            scope: end..model.tokens().end + 1,
            is_global: true,
            ..Declaration::default()
        });
        for token in (token + 1..value.start).filter(|&at| is_name(model.word(at))) {
            let parameter = self.add(Declaration {
                kind: Kind::Parameter,
                name: model.word(token).into(),
                token,
                qualifiers: token..token,
                declarator: token..token + 1,
                statement: token..token + 1,
                parent: Some(id),
                ..Declaration::default()
            });
            self.declared_mut(id).children.push(parameter);
        }
        id
    }

    /// Reads a macro's body once all globals are known, since it may be used after any of them.
    pub fn read_macro(&mut self, id: DeclarationId) {
        let Declaration { value, children, statement, .. } = self.declared(id).clone();
        self.open_scope();
        children.into_iter().for_each(|parameter| self.bring_into_scope(parameter));
        self.within = Some(id);
        let body = self.open(value.unwrap_or_default());
        self.scan(body, None);
        self.close_scope(statement.end);
    }
}
