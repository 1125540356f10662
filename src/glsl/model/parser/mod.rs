//! Reads declarations, references and calls from tokens, and carries on after any mistake.
//!
//! It builds no tree of expressions, so only braces and nested statements make it recurse.

mod declarations;
mod expressions;
mod macros;
mod scopes;
mod state;
mod statements;
mod stream;
mod words;

use super::{DirectiveKind, Model, Tokens};
use state::{Parsed, Parser};

pub fn parse(model: &Model) -> Parsed {
    let mut parser = Parser::new(model);
    let macros = parser.declare_macros();
    let Layout { code, set_aside } = Layout::of(model);
    let whole = parser.open(code.into_iter().flatten());
    parser.statements(whole);
    for tokens in set_aside {
        let whole = parser.open(tokens);
        parser.scan(whole, None);
    }
    macros.into_iter().for_each(|id| parser.read_macro(id));
    parser.parsed.references.sort_by_key(|reference| reference.token);
    parser.parsed.calls.sort_by_key(|call| call.token);
    parser.aim_calls_at_bodies();
    parser.parsed
}

/// A text's tokens, sorted by how they can be read.
#[derive(Default)]
struct Layout {
    /// The code of all `#if` arms, to be read as if it stood in a row.
    code: Vec<Tokens>,
    /// What only has its names read: conditions, and arms that would upset the brackets.
    set_aside: Vec<Tokens>,
}

/// An `#if` whose `#endif` is still to come.
struct Branch {
    open_brackets: isize,
    is_within_set_aside: bool,
}

impl Layout {
    /// Where an arm leaves a bracket open, as with two headings for one body, the later arms are
    /// set aside. So is `#if 0`, which may hold prose.
    fn of(model: &Model) -> Self {
        let (mut layout, mut branches) = (Self::default(), Vec::new());
        let (mut start, mut open_brackets, mut is_set_aside) = (0, 0, false);
        for directive in &model.directives {
            let between = start..directive.tokens.start;
            start = directive.tokens.end;
            if !is_set_aside {
                open_brackets += model.words(between.clone()).map(stream::opens).sum::<isize>();
            }
            layout.push(between, is_set_aside);
            match directive.kind {
                DirectiveKind::If => {
                    branches.push(Branch { open_brackets, is_within_set_aside: is_set_aside });
                    is_set_aside |= model.source(directive.arguments()) == "0";
                }
                DirectiveKind::Else => {
                    is_set_aside = branches.last().is_some_and(|branch| {
                        branch.is_within_set_aside || branch.open_brackets != open_brackets
                    });
                }
                DirectiveKind::EndIf => {
                    is_set_aside = branches.pop().is_some_and(|branch| branch.is_within_set_aside);
                }
                DirectiveKind::Undefine => {}
                _ => continue,
            }
            layout.push(directive.arguments(), true);
        }
        layout.push(start..model.tokens().end, is_set_aside);
        layout
    }

    fn push(&mut self, tokens: Tokens, is_set_aside: bool) {
        if !tokens.is_empty() {
            let list = if is_set_aside { &mut self.set_aside } else { &mut self.code };
            list.push(tokens);
        }
    }
}
