//! `#define` and `#undef`.

use std::collections::HashSet;

use super::line::{Fault, Line, fault};
use super::literals;
use super::macros::{Macro, Word};
use super::state::Preprocessor;
use crate::Rule;
use crate::glsl::lexer::is_name;

impl<'a> Preprocessor<'a> {
    pub fn define(&mut self, line: Line<'a>) -> Result<(), Fault> {
        let name = macro_name(line)?;
        let (mut parameters, mut first) = (None, 3);
        if !line.is_spaced(3) && line.word(3) == "(" {
            let names = read_parameters(line)?;
            first = 4 + (2 * names.len()).max(1);
            parameters = Some(names);
        } else if !line.is_spaced(3) && !self.macros.habits.is_mesa() {
            // glslang only warns of `#define A+1`, and defines nothing.
            return Ok(());
        }
        let mut body = Vec::new();
        for index in first..line.count() {
            self.check_body_token(line, index, parameters.as_deref().unwrap_or_default());
            let is_spaced = index > first && line.is_spaced(index);
            body.push(Word { text: self.spelling(line.word(index)), is_spaced });
        }
        let new = Macro { parameters, body, origin: Some(line.origin(2)) };
        if let Some((_, old)) = self.macros.get(name)
            && (old.parameters != new.parameters || old.body != new.body)
        {
            let error =
                Rule::Compile.error(format!("`{name}` is already defined as something else"));
            let mut error = match old.origin {
                Some(origin) => self.unit.mention_origin(error, origin, "first defined"),
                None => error.note("the game defines it for this pipeline"),
            };
            if old.body.iter().map(|word| &word.text).eq(new.body.iter().map(|word| &word.text)) {
                error = error.note("even the spaces have to be the same");
            }
            let hint = format!("put `#undef {name}` before it, or `#ifndef {name}` around it");
            self.report(error.hint(hint), line.origin(2));
        }
        self.macros.set(name, Some(new));
        Ok(())
    }

    pub fn undefine(&mut self, line: Line<'a>) -> Result<(), Fault> {
        self.macros.set(macro_name(line)?, None);
        if line.count() > 3 {
            self.report(Rule::Compile.error("`#undef` takes one name"), line.origin(3));
        }
        Ok(())
    }

    /// Reports what is refused in a macro's body even if the macro is never used.
    fn check_body_token(&mut self, line: Line<'a>, index: usize, parameters: &[&str]) {
        let word = line.word(index);
        let habits = &mut self.macros.habits;
        let message = match word {
            "#" if !parameters.contains(&line.word(index + 1)) || habits.is_mesa() => {
                Some("GLSL has no strings for `#` to make")
            }
            "##" if index + 1 == line.count() && !habits.is_mesa() => {
                Some("`##` needs a token on each side")
            }
            _ if literals::is_bare_float(word) && self.branches.is_empty() => {
                (!habits.is_mesa()).then_some("a float needs a decimal point")
            }
            _ => literals::malformed(word).filter(|_| !habits.is_mesa()),
        };
        if let Some(message) = message {
            self.report(Rule::Compile.error(message), line.origin(index));
        }
    }
}

fn macro_name(line: Line<'_>) -> Result<&str, Fault> {
    let message = match line.word(2) {
        "" => format!("`#{}` needs a name", line.word(1)),
        name if name.starts_with("GL_") => {
            "names that start with `GL_` are reserved for GLSL".into()
        }
        name if !is_name(name) || name == "defined" => {
            format!("`{name}` cannot be the name of a macro")
        }
        name => return Ok(name),
    };
    fault(Rule::Compile.error(message), line.origin(2))
}

fn read_parameters(line: Line<'_>) -> Result<Vec<&str>, Fault> {
    let (mut names, mut seen) = (Vec::new(), HashSet::new());
    if line.word(4) == ")" {
        return Ok(names);
    }
    loop {
        let index = 4 + 2 * names.len();
        let name = line.word(index);
        names.push(name);
        let message = match line.word(index + 1) {
            _ if name == "." => "a macro cannot take `...` in GLSL".into(),
            _ if !is_name(name) => "a macro's parameter has to be a name".into(),
            _ if !seen.insert(name) => format!("the macro has two parameters called `{name}`"),
            ")" => return Ok(names),
            "," => continue,
            _ => format!("the parameters of `{}` are never closed", line.word(2)),
        };
        return fault(Rule::Compile.error(message), line.origin(index));
    }
}
