//! The lines that start with `#`.

use super::Tokens;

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
    pub(super) arm: Option<usize>,
    /// If it opens an arm, the directive that opens the arm around that.
    pub(super) outer: Option<usize>,
    /// If it is an `Else`, the directive that opens the arm before.
    pub(super) previous: Option<usize>,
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

/// `word` gives the text of a token.
pub(super) fn read<'a>(lines: Vec<Tokens>, word: impl Fn(usize) -> &'a str) -> Vec<Directive> {
    let mut directives: Vec<Directive> = Vec::with_capacity(lines.len());
    let mut arm: Option<usize> = None;
    for (index, tokens) in lines.into_iter().enumerate() {
        let name = if tokens.len() > 1 { word(tokens.start + 1) } else { "" };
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
