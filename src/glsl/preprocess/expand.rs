//! The expansion of macros, with the ways in which glslang and Mesa stray from C.

use super::line::{Fault, Token, fault};
use super::macros::{Macro, Macros};
use crate::Rule;
use crate::glsl::lexer::{is_name, token_length};
use crate::glsl::unit::Origin;

const MAX_DEPTH: usize = 128;

/// The operators that Mesa can paste together.
const MESA_PASTES: [&str; 8] = ["<<", ">>", "<=", ">=", "==", "!=", "&&", "||"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Code,
    /// After `#if`, where `defined` is an operator.
    Condition,
}

/// What is left to read, last first.
enum Pending<'a> {
    Token(Token<'a>),
    EndOfMacro,
}

/// One use of a macro.
struct Call<'a> {
    arguments: Vec<Vec<Token<'a>>>,
    /// The macro's name, which its own tokens are blamed on.
    origin: Origin,
    /// The last token of the call.
    end: Origin,
    place: Place,
    depth: usize,
}

impl<'a> Macros<'a> {
    pub fn expand(
        &mut self,
        tokens: Vec<Token<'a>>,
        place: Place,
    ) -> Result<Vec<Token<'a>>, Fault> {
        self.busy.clear();
        self.expand_within(tokens, place, 0)
    }

    fn expand_within(
        &mut self,
        tokens: Vec<Token<'a>>,
        place: Place,
        depth: usize,
    ) -> Result<Vec<Token<'a>>, Fault> {
        let mut output = Vec::with_capacity(tokens.len());
        let mut input: Vec<_> = tokens.into_iter().rev().map(Pending::Token).collect();
        while let Some(mut token) = self.next(&mut input) {
            if !is_name(&token.text) || token.is_spent {
                output.push(token);
                continue;
            }
            if place == Place::Condition && depth == 0 && token.text == "defined" {
                output.push(self.defined(&token, &mut input)?);
                continue;
            }
            if let Some(value) = self.built_in(&token)? {
                output.push(Token::new(value.to_string(), token.origin));
                continue;
            }
            let Some((name, found)) = self.get(&token.text) else {
                output.push(token);
                continue;
            };
            token.is_spent = self.busy.contains(&name);
            let lacks_arguments = found.parameters.is_some() && !opens_arguments(&input);
            // glslang never looks at an expanded argument again, as C does.
            if token.is_spent || lacks_arguments || (token.was_argument && !self.habits.is_mesa()) {
                output.push(token);
                continue;
            }
            if depth + self.busy.len() > MAX_DEPTH {
                let message = format!("macros are nested more than {MAX_DEPTH} deep");
                return fault(Rule::Limit.error(message), token.origin);
            }
            let (origin, end) = (token.origin, token.origin);
            let mut call = Call { arguments: Vec::new(), origin, end, place, depth };
            if let Some(parameters) = &found.parameters {
                self.read_arguments(name, parameters.len(), &mut call, &mut input)?;
            }
            let body = self.substitute(&found, &call)?;
            self.busy.push(name);
            input.push(Pending::EndOfMacro);
            input.extend(body.into_iter().rev().map(Pending::Token));
        }
        Ok(output)
    }

    fn next(&mut self, input: &mut Vec<Pending<'a>>) -> Option<Token<'a>> {
        loop {
            match input.pop()? {
                Pending::Token(token) => return Some(token),
                Pending::EndOfMacro => drop(self.busy.pop()),
            }
        }
    }

    /// Reads what follows the operator `defined`, and gives its value.
    fn defined(
        &mut self,
        operator: &Token,
        input: &mut Vec<Pending<'a>>,
    ) -> Result<Token<'a>, Fault> {
        if !self.busy.is_empty() && !operator.was_argument && !self.habits.is_mesa() {
            let error = Rule::Compile.error("`defined` cannot come out of a macro");
            return fault(error.hint("write it in the `#if` itself"), operator.origin);
        }
        let is_bracketed = opens_arguments(input);
        if is_bracketed {
            self.next(input);
        }
        let name = self.next(input).filter(|name| is_name(&name.text));
        let is_closed = !is_bracketed || self.next(input).is_some_and(|next| next.text == ")");
        let Some(name) = name.filter(|_| is_closed) else {
            return fault(Rule::Compile.error("`defined` takes one name"), operator.origin);
        };
        Ok(Token::new(if self.is_defined(&name)? { "1" } else { "0" }, operator.origin))
    }

    fn read_arguments(
        &mut self,
        name: &str,
        count: usize,
        call: &mut Call<'a>,
        input: &mut Vec<Pending<'a>>,
    ) -> Result<(), Fault> {
        let (mut current, mut depth) = (Vec::new(), 0);
        self.next(input);
        call.end = loop {
            let Some(mut token) = self.next(input) else {
                let error = Rule::Compile
                    .error(format!("the arguments of the macro `{name}` are never closed"))
                    .hint("no directive, such as `#if`, may stand among a macro's arguments");
                return fault(error, call.origin);
            };
            self.spend(1, call.origin)?;
            match &*token.text {
                ")" if depth == 0 => break token.origin,
                "," if depth == 0 => call.arguments.push(std::mem::take(&mut current)),
                text => {
                    depth += i32::from(text == "(") - i32::from(text == ")");
                    // glslang forgets what it knew of a token that becomes an argument.
                    token.is_spent = token.is_spent && self.habits.is_mesa();
                    token.was_argument = false;
                    current.push(token);
                }
            }
        };
        // To glslang, `F()` has no argument at all.
        let has_none = call.arguments.is_empty() && current.is_empty();
        if !has_none || (count == 1 && self.habits.is_mesa()) {
            call.arguments.push(current);
        }
        if call.arguments.len() != count {
            let plural = if count == 1 { "" } else { "s" };
            let given = call.arguments.len();
            let message = format!("the macro `{name}` takes {count} argument{plural}, not {given}");
            return fault(Rule::Compile.error(message), call.origin);
        }
        Ok(())
    }

    /// The body with its arguments filled in.
    fn substitute(&mut self, found: &Macro<'a>, call: &Call<'a>) -> Result<Vec<Token<'a>>, Fault> {
        self.spend(1 + found.body.len() * (1 + call.arguments.len() / 16), call.origin)?;
        let expanded = call.arguments.iter().map(|argument| self.expand_argument(argument, call));
        let expanded = expanded.collect::<Result<Vec<_>, _>>()?;
        let is_paste = |index: usize| found.body.get(index).is_some_and(|word| word.text == "##");
        if is_paste(0) || is_paste(found.body.len().saturating_sub(1)) {
            return fault(Rule::Compile.error("`##` needs a token on each side"), call.origin);
        }
        let (mut body, mut left_is_empty) = (Vec::new(), false);
        for (index, word) in found.body.iter().enumerate().filter(|(index, _)| !is_paste(*index)) {
            let follows_paste = index > 0 && is_paste(index - 1);
            let parameter = found.parameters.iter().flatten().position(|&name| name == word.text);
            let origin = if word.text == "__LINE__" { call.end } else { call.origin };
            let own = [Token::new(word.text.clone(), origin)];
            let mut tokens: &[Token] = match parameter {
                Some(parameter) if follows_paste || is_paste(index + 1) => {
                    &call.arguments[parameter]
                }
                Some(parameter) => &expanded[parameter],
                None => &own,
            };
            self.spend(tokens.iter().map(|token| 1 + token.text.len() / 16).sum(), call.origin)?;
            let is_empty = tokens.is_empty();
            if follows_paste && (is_empty || left_is_empty) && !self.habits.is_mesa() {
                return fault(
                    Rule::Compile.error("`##` cannot join an empty argument"),
                    call.origin,
                );
            }
            if follows_paste
                && !left_is_empty
                && let (Some(left), Some(right)) = (body.last_mut(), tokens.split_off_first())
            {
                *left = self.pasted(left, right, call.origin)?;
            }
            body.extend_from_slice(tokens);
            left_is_empty = is_empty && (left_is_empty || !follows_paste);
        }
        Ok(body)
    }

    fn expand_argument(
        &mut self,
        argument: &[Token<'a>],
        call: &Call,
    ) -> Result<Vec<Token<'a>>, Fault> {
        let mut tokens = self.expand_within(argument.to_vec(), call.place, call.depth + 1)?;
        for token in &mut tokens {
            token.was_argument = true;
        }
        // A macro's name at the very end may still take arguments from what follows.
        if let Some(last) = tokens.last_mut() {
            let found = self.get(&last.text);
            last.was_argument = found.is_none_or(|(_, found)| found.parameters.is_none());
        }
        Ok(tokens)
    }

    fn pasted(&mut self, left: &Token, right: &Token, call: Origin) -> Result<Token<'a>, Fault> {
        let text = format!("{}{}", left.text, right.text);
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let is_one_token = token_length(&text) == text.len();
        let is_valid = is_one_token
            && match text.as_bytes() {
                _ if is_name(&text) || MESA_PASTES.contains(&text.as_str()) => true,
                [b'0'..=b'9' | b'.', ..] => is_digits(&text) && self.habits.is_mesa(),
                _ => !self.habits.is_mesa(),
            };
        if !is_valid {
            let message = format!("`##` cannot join `{}` and `{}`", left.text, right.text);
            return fault(Rule::Compile.error(message), call);
        }
        Ok(Token::new(text, left.origin))
    }
}

fn opens_arguments(input: &[Pending]) -> bool {
    let mut tokens = input.iter().rev().filter_map(|pending| match pending {
        Pending::Token(token) => Some(token),
        Pending::EndOfMacro => None,
    });
    tokens.next().is_some_and(|token| token.text == "(")
}
