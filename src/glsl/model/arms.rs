//! What a model tells of its directives, and of the `#if` arms that they make.

use super::{Condition, Directive, DirectiveKind, Import, Model};

impl Model {
    pub fn directives_of(&self, kind: DirectiveKind) -> impl Iterator<Item = &Directive> {
        self.directives.iter().filter(move |directive| directive.kind == kind)
    }

    /// The directive that `token` is part of.
    pub fn directive_at(&self, token: usize) -> Option<&Directive> {
        let index = self.directives.partition_point(|directive| directive.tokens.end <= token);
        self.directives.get(index).filter(|directive| directive.tokens.contains(&token))
    }

    /// The number after the first `#version`.
    pub fn version(&self) -> Option<u32> {
        let directive = self.directives_of(DirectiveKind::Version).next()?;
        self.words(directive.arguments()).next()?.parse().ok()
    }

    /// The well-formed imports, in every `#if` arm.
    pub fn imports(&self) -> impl Iterator<Item = Import<'_>> {
        self.directives_of(DirectiveKind::Import).filter_map(|directive| {
            let (opener, rest) = self.source(directive.arguments()).split_at_checked(1)?;
            let closer = match opener {
                "<" => '>',
                "\"" => '"',
                _ => return None,
            };
            let (path, _) = rest.split_once(closer)?;
            Some(Import { path, is_quoted: closer == '"', tokens: directive.tokens.clone() })
        })
    }

    /// The first token that is no part of a directive.
    pub fn first_code(&self) -> usize {
        let mut token = 0;
        for directive in &self.directives {
            if directive.tokens.start != token {
                break;
            }
            token = directive.tokens.end;
        }
        token
    }

    /// Whether `token` lies in an `#if` arm.
    pub fn is_conditional(&self, token: usize) -> bool {
        self.arm_at(token).is_some()
    }

    /// What has to be so for `token` to be compiled, outermost first.
    pub fn conditions(&self, token: usize) -> Vec<Condition> {
        let mut conditions = Vec::new();
        let arms = std::iter::successors(self.arm_at(token), |&arm| self.directives[arm].outer);
        for arm in arms {
            let tests = std::iter::successors(Some(arm), |&test| self.directives[test].previous);
            conditions.extend(tests.filter_map(|test| self.condition(test, test == arm)));
        }
        conditions.reverse();
        conditions
    }

    fn arm_at(&self, token: usize) -> Option<usize> {
        let passed = self.directives.partition_point(|directive| directive.tokens.end <= token);
        self.directives[..passed].last()?.arm
    }

    fn condition(&self, index: usize, is_taken: bool) -> Option<Condition> {
        let directive = &self.directives[index];
        let argument = self.source(directive.arguments());
        let (test, holds) = match self.word(directive.tokens.start + 1) {
            "ifdef" => (format!("defined({argument})"), is_taken),
            "ifndef" => (format!("defined({argument})"), !is_taken),
            "else" => return None,
            _ => (argument.to_owned(), is_taken),
        };
        Some(Condition { test, holds, tokens: directive.tokens.clone() })
    }
}
