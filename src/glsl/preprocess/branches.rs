//! `#if` and its kin.

use super::expand::Place;
use super::line::{Fault, Line, Token, fault};
use super::state::{Branch, Preprocessor};
use crate::Rule;
use crate::glsl::integers::evaluate_in;
use crate::glsl::lexer::is_name;

/// glslang's `maxIfNesting`.
const MAX_NESTING: usize = 65;

pub fn is_conditional(directive: &str) -> bool {
    matches!(directive, "if" | "ifdef" | "ifndef" | "elif" | "else" | "endif")
}

impl<'a> Preprocessor<'a> {
    /// Follows a conditional directive. After a condition that is refused, no arm is live.
    pub fn branch(&mut self, line: Line<'a>) -> Result<(), Fault> {
        let (name, origin) = (line.word(1), line.whole());
        if name.starts_with("if") {
            let is_settled = !self.is_live();
            self.branches.push(Branch { origin, is_live: false, is_settled, has_else: false });
            if self.branches.len() == MAX_NESTING + 1 && !self.macros.habits.is_mesa() {
                let message = format!("conditions are nested more than {MAX_NESTING} deep");
                self.report(Rule::Compile.error(message), origin);
            }
        }
        if matches!(name, "else" | "endif") && line.count() > 2 {
            let error = Rule::Compile.error(format!("`#{name}` takes nothing after it"));
            self.report(error.hint("put `//` before the rest of the line"), line.origin(2));
        }
        let Some(branch) = self.branches.pop() else {
            return fault(Rule::Compile.error(format!("this `#{name}` has no `#if`")), origin);
        };
        if name == "endif" {
            return Ok(());
        }
        let Branch { is_settled, has_else, .. } = branch;
        let closed = Branch {
            is_live: false,
            is_settled: true,
            has_else: has_else || name == "else",
            ..branch
        };
        self.branches.push(closed);
        if has_else {
            return fault(Rule::Compile.error(format!("`#{name}` cannot follow `#else`")), origin);
        }
        if is_settled {
            if matches!(name, "ifdef" | "ifndef")
                && !is_name(line.word(2))
                && self.macros.habits.is_mesa()
            {
                self.report(Rule::Compile.error(format!("`#{name}` takes one name")), origin);
            }
            self.skipped(line);
            return Ok(());
        }
        let holds = match name {
            "else" => true,
            "ifdef" => self.names_a_macro(line)?,
            "ifndef" => !self.names_a_macro(line)?,
            _ => self.holds(line)?,
        };
        if let Some(branch) = self.branches.last_mut() {
            (branch.is_live, branch.is_settled) = (holds, holds);
        }
        Ok(())
    }

    fn names_a_macro(&mut self, line: Line<'a>) -> Result<bool, Fault> {
        if line.count() != 3 || !is_name(line.word(2)) {
            let error = Rule::Compile.error(format!("`#{}` takes one name", line.word(1)));
            return fault(
                error.hint("to test several, write `#if defined(A) || defined(B)`"),
                line.whole(),
            );
        }
        self.macros.is_defined(&Token::new(line.word(2), line.origin(2)))
    }

    fn holds(&mut self, line: Line<'a>) -> Result<bool, Fault> {
        let tokens = self.expression(line)?;
        let words: Vec<&str> = tokens.iter().map(|token| &*token.text).collect();
        // glslang counts in 32 bits, and Mesa in 64.
        let [narrow, wide] =
            [32, 64].map(|bits| evaluate_in(bits, &words, &|_| Some(0)).map(|value| value != 0));
        let value = if narrow != wide && self.macros.habits.is_mesa() { wide } else { narrow };
        value.ok_or_else(|| {
            let error = Rule::Compile.error("this condition does not come to a whole number");
            let hint = if words.iter().any(|word| word.contains('.')) {
                "`#if` cannot compare floats, so use a whole number or a plain `if`"
            } else if words.iter().any(|word| matches!(*word, "/" | "%")) {
                "it may divide by zero, since a name that is not defined counts as 0"
            } else {
                "the game's flags have no value, so test them with `#ifdef` or `defined`"
            };
            Fault { error: error.hint(hint).into(), origin: line.whole() }
        })
    }

    /// The tokens after a directive's name, expanded so that any name that is left counts as 0.
    pub fn expression(&mut self, line: Line<'a>) -> Result<Vec<Token<'a>>, Fault> {
        let tokens =
            (2..line.count()).map(|index| Token::new(line.word(index), line.origin(index)));
        let tokens = self.macros.expand(tokens.collect(), Place::Condition)?;
        for token in &tokens {
            let is_refused = if is_name(&token.text) {
                token.was_argument || self.macros.get(&token.text).is_some()
            } else {
                token.text.ends_with(['u', 'U'])
            };
            if is_refused && !self.macros.habits.is_mesa() {
                let message = format!("`{}` is not a plain whole number", token.text);
                return fault(Rule::Compile.error(message), token.origin);
            }
        }
        Ok(tokens)
    }
}
