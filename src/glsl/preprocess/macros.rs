//! Macros, and their expansion within a budget.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use crate::glsl::lexer::is_name;
use crate::glsl::unit::Origin;
use crate::{Diagnostic, Rule};

/// The most work that expansion may do for one shader, in tokens.
const MAX_WORK: usize = 1_000_000;
const MAX_DEPTH: usize = 128;

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub text: Cow<'a, str>,
    pub origin: Origin,
    /// Met within its own expansion, so never expanded again.
    is_final: bool,
}

impl<'a> Token<'a> {
    pub fn new(text: &'a str, origin: Origin) -> Self {
        Self { text: text.into(), origin, is_final: false }
    }
}

/// A diagnostic that does not yet know its file.
pub type Fault = (Box<Diagnostic>, Origin);

pub fn fault<T>(diagnostic: Diagnostic, origin: Origin) -> Result<T, Fault> {
    Err((diagnostic.into(), origin))
}

#[derive(PartialEq, Eq)]
pub struct Macro<'a> {
    pub parameters: Option<Vec<&'a str>>,
    pub body: Vec<&'a str>,
}

#[derive(Default)]
pub struct Macros<'a> {
    pub defined: HashMap<&'a str, Rc<Macro<'a>>>,
    /// Names to look out for, and those of them that were looked up.
    pub watched: &'static [&'static str],
    pub asked: Vec<&'static str>,
    /// The macros that are being expanded.
    busy: Vec<&'a str>,
    pub work: usize,
}

/// What is left to read, last first.
enum Pending<'a> {
    Token(Token<'a>),
    EndOfMacro,
}

impl<'a> Macros<'a> {
    pub fn get(&mut self, name: &str) -> Option<(&'a str, Rc<Macro<'a>>)> {
        if let Some(watched) =
            self.watched.iter().find(|it| **it == name && !self.asked.contains(it))
        {
            self.asked.push(watched);
        }
        self.defined.get_key_value(name).map(|(name, found)| (*name, found.clone()))
    }

    pub fn spend(&mut self, work: usize, origin: Origin) -> Result<(), Fault> {
        self.work += work;
        if self.work > MAX_WORK {
            let message = format!("this shader grows past {} million tokens", MAX_WORK / 1_000_000);
            return fault(Rule::Limit.error(message), origin);
        }
        Ok(())
    }

    pub fn expand(
        &mut self,
        tokens: Vec<Token<'a>>,
        depth: usize,
    ) -> Result<Vec<Token<'a>>, Fault> {
        let mut output = Vec::with_capacity(tokens.len());
        let mut input: Vec<_> = tokens.into_iter().rev().map(Pending::Token).collect();
        while let Some(mut token) = self.next(&mut input) {
            let found = (is_name(&token.text) && !token.is_final).then(|| self.get(&token.text));
            let Some((name, found)) = found.flatten() else {
                output.push(token);
                continue;
            };
            token.is_final = self.busy.contains(&name);
            if token.is_final || (found.parameters.is_some() && !opens_arguments(&input)) {
                output.push(token);
                continue;
            }
            if depth + self.busy.len() > MAX_DEPTH {
                let message = format!("macros are nested more than {MAX_DEPTH} deep");
                return fault(Rule::Limit.error(message), token.origin);
            }
            let arguments = match &found.parameters {
                Some(parameters) => self.arguments(&token, parameters.len(), &mut input)?,
                None => Vec::new(),
            };
            let body = self.substitute(&found, &arguments, token.origin, depth)?;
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

    fn arguments(
        &mut self,
        call: &Token,
        count: usize,
        input: &mut Vec<Pending<'a>>,
    ) -> Result<Vec<Vec<Token<'a>>>, Fault> {
        let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
        self.next(input);
        loop {
            let Some(token) = self.next(input) else {
                let message =
                    format!("the arguments of the macro `{}` are never closed", call.text);
                return fault(Rule::Compile.error(message), call.origin);
            };
            self.spend(1, call.origin)?;
            match &*token.text {
                ")" if depth == 0 => break,
                "," if depth == 0 => arguments.push(std::mem::take(&mut current)),
                text => {
                    depth += i32::from(text == "(") - i32::from(text == ")");
                    current.push(token);
                }
            }
        }
        if count > 0 || !current.is_empty() {
            arguments.push(current);
        }
        if arguments.len() != count {
            let message = format!(
                "the macro `{}` takes {count} arguments, not {}",
                call.text,
                arguments.len()
            );
            return fault(Rule::Compile.error(message), call.origin);
        }
        Ok(arguments)
    }

    /// The body with its arguments filled in. Its own tokens are blamed on the call.
    fn substitute(
        &mut self,
        found: &Macro<'a>,
        arguments: &[Vec<Token<'a>>],
        call: Origin,
        depth: usize,
    ) -> Result<Vec<Token<'a>>, Fault> {
        let mut body: Vec<Token> = Vec::new();
        self.spend(1 + found.body.len() * (1 + arguments.len() / 16), call)?;
        for (index, &text) in found.body.iter().enumerate().filter(|(_, text)| **text != "##") {
            let joins_last = index > 0 && found.body[index - 1] == "##";
            let is_joined = joins_last || found.body.get(index + 1) == Some(&"##");
            let parameter = found.parameters.iter().flatten().position(|&name| name == text);
            let tokens = match parameter.map(|parameter| arguments[parameter].clone()) {
                Some(argument) if is_joined => argument,
                Some(argument) => self.expand(argument, depth + 1)?,
                None => vec![Token::new(text, call)],
            };
            self.spend(tokens.iter().map(|token| 1 + token.text.len() / 16).sum(), call)?;
            let mut tokens = tokens.into_iter();
            if joins_last
                && let (Some(last), Some(first)) = (body.last_mut(), tokens.as_slice().first())
            {
                last.text.to_mut().push_str(&first.text);
                tokens.next();
            }
            body.extend(tokens);
        }
        Ok(body)
    }
}

fn opens_arguments(input: &[Pending]) -> bool {
    let mut tokens = input.iter().rev().filter_map(|pending| match pending {
        Pending::Token(token) => Some(token),
        Pending::EndOfMacro => None,
    });
    tokens.next().is_some_and(|token| token.text == "(")
}
