//! Lines of code, on their way through the macros into the unit's text.

use std::borrow::Cow;

use super::expand::Place;
use super::habits::Reader;
use super::line::{Fault, Line, Token, fault};
use super::literals;
use super::state::{NOT_TEXT, Preprocessor};
use crate::glsl::lexer::is_name;
use crate::glsl::unit::Origin;
use crate::{Diagnostic, Rule};

/// glslang recurses once for each operator of an expression.
const MAX_OPERATORS: usize = 20_000;
const MAX_TOKEN_BYTES: usize = 1024;

impl<'a> Preprocessor<'a> {
    pub fn code_line(&mut self, line: Line<'a>) -> Result<(), Fault> {
        for index in 0..line.count() {
            let token = Token::new(self.spelling(line.word(index)), line.origin(index));
            if !self.code.is_empty()
                || (is_name(&token.text) && self.macros.may_expand(&token.text))
            {
                self.code.push(token);
            } else {
                self.emit_code(&token)?;
            }
        }
        Ok(())
    }

    /// `word` as the compiler has to be given it, now that the `#if` around it is gone.
    pub fn spelling(&self, word: &'a str) -> Cow<'a, str> {
        let is_forgiven = self.macros.habits.reader == Reader::Shaderc && !self.branches.is_empty();
        if is_forgiven && literals::is_bare_float(word) {
            return format!("{}.0", &word[..word.len() - 1]).into();
        }
        word.into()
    }

    /// Expands the waiting code, with the macros as they now stand.
    pub fn flush(&mut self, is_before_directive: bool) -> Result<(), Fault> {
        if self.code.is_empty() {
            return Ok(());
        }
        let tokens = self.macros.expand(std::mem::take(&mut self.code), Place::Code)?;
        for token in &tokens {
            self.emit_code(token)?;
        }
        // Looking for the arguments, glslang takes the directive's `#` for more code.
        if let Some(last) = tokens.last().filter(|last| is_before_directive && !last.is_spent)
            && self.macros.get(&last.text).is_some()
            && !self.macros.habits.is_mesa()
        {
            let message =
                format!("a directive cannot follow the name of the macro `{}`", last.text);
            return fault(Rule::Compile.error(message), last.origin);
        }
        Ok(())
    }

    fn emit_code(&mut self, token: &Token) -> Result<(), Fault> {
        let message: String = match token.text.as_bytes() {
            [0x0b | 0x0c] if self.macros.habits.is_mesa() => return Ok(()),
            [b'#', ..] => "a directive has to start its line".into(),
            [b'"', ..] => "GLSL has no strings".into(),
            [..b' ' | b'\\' | b'\'' | b'$' | b'@' | b'`' | 0x7f.., ..] => {
                return fault(unknown_character(&token.text), token.origin);
            }
            text if self.depth.after(&token.text) > MAX_OPERATORS
                || text.len() > MAX_TOKEN_BYTES =>
            {
                let message = format!(
                    "a statement may hold {MAX_OPERATORS} operators, and a name {MAX_TOKEN_BYTES} letters"
                );
                return fault(Rule::Limit.error(message), token.origin);
            }
            _ => {
                self.emit(&token.text, token.origin);
                return Ok(());
            }
        };
        fault(Rule::Compile.error(message), token.origin)
    }

    pub fn emit(&mut self, text: &str, origin: Origin) {
        self.unit.text.push_str(text);
        self.unit.text.push('\n');
        self.unit.origins.push(origin);
    }
}

/// Those that cannot be seen in an editor get their cause.
fn unknown_character(text: &str) -> Diagnostic {
    let character = text.chars().next().unwrap_or_default();
    if matches!(character, '\0' | char::REPLACEMENT_CHARACTER) {
        let error = Rule::Compile.error(NOT_TEXT);
        return error.hint("save the file as UTF-8, and not as UTF-16 or ANSI");
    }
    if character == '`' {
        let hint = "lines of ``` mark code in chats and on web pages, so delete them";
        return Rule::Compile.error("GLSL has no backticks").hint(hint);
    }
    let has_no_width = matches!(character, '\u{200b}'..='\u{200d}' | '\u{feff}');
    if character.is_whitespace() || character.is_control() || has_no_width {
        let message = format!("GLSL has no invisible character U+{:04X}", u32::from(character));
        let hint = "it often comes with code from a web page; type an ordinary space in its place";
        return Rule::Compile.error(message).hint(hint);
    }
    Rule::Compile.error(format!("GLSL has no character `{text}`"))
}
