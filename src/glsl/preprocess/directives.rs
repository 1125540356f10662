//! The directives that are neither conditions nor definitions.

use super::habits::Reader;
use super::line::{Fault, Line, fault};
use super::macros::Macro;
use super::state::Preprocessor;
use crate::Rule;
use crate::diagnostic::Edit;
use crate::game::Dialect;
use crate::glsl::integers::evaluate;
use crate::glsl::unit::Origin;

pub const DRAW_PARAMETERS: &str = "GL_ARB_shader_draw_parameters";
/// Brings the joining of lines, among other things, to versions before 420.
pub const PACK_420: &str = "GL_ARB_shading_language_420pack";

impl<'a> Preprocessor<'a> {
    /// Leaves the directive for the compiler to judge.
    pub fn pass_on(&mut self, line: Line<'a>) {
        let words: Vec<_> = (1..line.count()).map(|index| line.word(index)).collect();
        self.emit(&format!("#{}", words.join(" ").replace(['\0', '\\'], "?")), line.whole());
    }

    pub fn extension(&mut self, line: Line<'a>) {
        self.pass_on(line);
        let is_on = line.word(4) != "disable";
        match line.word(2) {
            PACK_420 => self.has_420_pack = is_on,
            // Drivers offer these in any version, but glslang only from 440.
            DRAW_PARAMETERS if is_on && self.macros.habits.reader != Reader::Shaderc => {
                for name in ["gl_BaseVertexARB", "gl_BaseInstanceARB", "gl_DrawIDARB"] {
                    self.macros.set(name, Some(Macro::of("0")));
                }
            }
            _ => {}
        }
    }

    pub fn version(&mut self, line: Line<'a>) -> Result<(), Fault> {
        let misplaced = |message| Rule::VersionPosition.error(message);
        let (span, chain) = self.unit.trace(line.whole());
        if !chain.is_empty() {
            // A byte order mark hides it from the game, and that has been reported.
            if line.inclusion == 0 && span.file.text[..span.range.start] == *"\u{feff}" {
                return Ok(());
            }
            let message = match line.inclusion {
                0 => "the game does not take this `#version` out of the include",
                _ => "an include may not have a `#version`",
            };
            let error = misplaced(message).fix("delete the line", [Edit::new(span, "")]);
            self.report(error, line.whole());
            return Ok(());
        }
        if self.has_started {
            let error = misplaced("`#version` has to come first").hint("move it to the first line");
            return fault(error, line.whole());
        }
        if self.has_written_defines {
            let hint = "the game writes its defines after line 1, so put nothing above `#version`";
            self.report(misplaced("`#version` is not on the first line").hint(hint), line.whole());
        }
        let digits = line.word(2).trim_end_matches(|letter: char| !letter.is_ascii_digit());
        self.unit.version = digits.parse().unwrap_or(self.unit.version);
        self.macros.habits.version = self.unit.version;
        self.pass_on(line);
        // An include may have raised the number, and then the include is to blame for it.
        self.unit.origins[0] = line.origin(2);
        Ok(())
    }

    pub fn renumber(&mut self, line: Line<'a>) -> Result<(), Fault> {
        let tokens = self.expression(line)?;
        let mut words: Vec<&str> = tokens.iter().map(|token| &*token.text).collect();
        // shaderc lets a file go by a name.
        if self.macros.habits.reader == Reader::Shaderc {
            words.pop_if(|word| word.starts_with('"'));
        }
        let value = |words: &[&str]| evaluate(words, &|_| Some(0));
        let numbers = match words.split_last() {
            Some((file, rest)) if value(&words).is_none() => value(rest).zip(value(&[file])),
            _ => value(&words).map(|number| (number, self.macros.numbering.file)),
        };
        let is_plain =
            words.iter().all(|word| word.starts_with(|first: char| first.is_ascii_digit()));
        let Some((number, file)) = numbers.filter(|_| is_plain || !self.macros.habits.is_mesa())
        else {
            // The game writes a `#line` straight after each import.
            let follows_import = self.unit.trace(line.origin(0)).0.text().contains("moj_import");
            if follows_import {
                let error = Rule::Compile.error("nothing may follow an import on its line");
                return fault(error, line.origin(4));
            }
            let error = Rule::Compile.error("`#line` takes one or two whole numbers");
            return fault(error, line.whole());
        };
        self.set_line(line.whole().end, number);
        self.macros.numbering.file = file;
        Ok(())
    }

    /// From GLSL 330 `#line` numbers the line after it, and before that its own, which holds `offset`.
    pub fn set_line(&mut self, offset: u32, number: i32) {
        self.macros.numbering.set(offset, number.wrapping_sub((self.unit.version >= 330).into()));
    }

    pub fn error(&mut self, line: Line<'a>) -> Result<(), Fault> {
        let written = &self.unit.inclusions[line.inclusion as usize].source.written_errors;
        let start = line.whole().start as usize;
        match written.binary_search_by_key(&start, |(start, _)| *start) {
            Ok(index) => fault(written[index].1.clone(), line.whole()),
            Err(_) => fault(Rule::Compile.error(format!("#error {}", line.rest(2))), line.whole()),
        }
    }

    pub fn wrong_dialect(&mut self, line: Line<'a>, dialect: Dialect) -> Result<(), Fault> {
        let keyword = self.unit.trace(Origin { end: line.origin(1).end, ..line.origin(0) }).0;
        let error = Rule::WrongDialect
            .error(format!("`#{}` means nothing in this release", line.word(1)))
            .fix(
                "write `#moj_import` up to 26.2 and `#include` from 26.3, with one of them in an overlay",
                [Edit::new(keyword, dialect.directive())],
            );
        fault(error, line.whole())
    }
}
