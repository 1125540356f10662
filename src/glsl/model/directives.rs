//! The lines that start with `#`, and the `#if` arms that they make.

use super::{Model, Tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DirectiveKind {
    Version,
    Extension,
    /// `#moj_import` or `#include`.
    Import,
    Define,
    Undefine,
    /// `#if`, `#ifdef` or `#ifndef`.
    If,
    /// `#elif` or `#else`.
    Else,
    EndIf,
    Other,
}

#[derive(Clone, Debug)]
pub struct Directive {
    pub kind: DirectiveKind,
    /// From the `#` on.
    pub tokens: Tokens,
    /// The directive that opens the innermost arm in force after this one.
    arm: Option<usize>,
    /// If it opens an arm, the directive that opens the arm around that.
    outer: Option<usize>,
    /// If it is an `Else`, the directive that opens the arm before.
    previous: Option<usize>,
}

impl Directive {
    /// What follows the directive's name.
    pub fn arguments(&self) -> Tokens {
        self.tokens.end.min(self.tokens.start + 2)..self.tokens.end
    }
}

/// A `#moj_import` or an `#include`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import<'a> {
    /// What stands between the angle brackets or the quotes.
    pub path: &'a str,
    pub is_quoted: bool,
    /// The whole directive.
    pub tokens: Tokens,
}

/// A test that has to come out one way for some code to be compiled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    /// As after `#if`. Both `#ifdef A` and `#ifndef A` test `defined(A)`.
    pub test: String,
    pub holds: bool,
    /// The directive that makes the test.
    pub tokens: Tokens,
}

pub(super) fn read(model: &Model, lines: Vec<Tokens>) -> Vec<Directive> {
    let mut directives: Vec<Directive> = Vec::with_capacity(lines.len());
    let mut arm: Option<usize> = None;
    for (index, tokens) in lines.into_iter().enumerate() {
        let name = if tokens.len() > 1 { model.word(tokens.start + 1) } else { "" };
        let kind = match name {
            "version" => DirectiveKind::Version,
            "extension" => DirectiveKind::Extension,
            "moj_import" | "include" => DirectiveKind::Import,
            "define" => DirectiveKind::Define,
            "undef" => DirectiveKind::Undefine,
            "if" | "ifdef" | "ifndef" => DirectiveKind::If,
            "elif" | "else" if arm.is_some() => DirectiveKind::Else,
            "endif" if arm.is_some() => DirectiveKind::EndIf,
            _ => DirectiveKind::Other,
        };
        let around = arm.and_then(|arm| directives[arm].outer);
        let (mut outer, mut previous) = (None, None);
        match kind {
            DirectiveKind::If => outer = arm.replace(index),
            DirectiveKind::Else => (outer, previous) = (around, arm.replace(index)),
            DirectiveKind::EndIf => arm = around,
            _ => {}
        }
        directives.push(Directive { kind, tokens, arm, outer, previous });
    }
    directives
}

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
