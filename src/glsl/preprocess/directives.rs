//! Every directive but the conditional ones.

use std::rc::Rc;

use super::macros::{Fault, Macro, fault};
use super::{Line, Preprocessor};
use crate::game::{Backend, Dialect};
use crate::glsl::lexer::is_name;
use crate::glsl::unit::Inclusion;
use crate::pack::Id;
use crate::{Diagnostic, Rule};

pub const DRAW_PARAMETERS: &str = "GL_ARB_shader_draw_parameters";

const MAX_INCLUDE_DEPTH: usize = 64;

impl<'a> Preprocessor<'a> {
    pub(super) fn directive(&mut self, line: Line<'a>, depth: usize) -> Result<(), Fault> {
        let dialect = self.sources.stack.release.dialect;
        let refuse = |error| fault(error, line.whole());
        match (line.word(1), dialect) {
            ("" | "pragma", _) => Ok(()),
            ("define", _) => self.define(line),
            ("undef", _) => self.flush().map(|()| drop(self.macros.defined.remove(line.word(2)))),
            ("version", _) => self.version(line),
            ("extension", _) => self.extension(line),
            ("line", _) if line.ranges.len() <= 4 || line.word(3) == "\"" => Ok(()),
            ("line", _) => {
                let error =
                    Rule::Compile.error("nothing may follow an import or `#line` on its line");
                fault(error, line.origin(4..5))
            }
            ("error", _) => refuse(Rule::Compile.error(format!("#error {}", line.rest(2)))),
            ("include", Dialect::Include) => self.include(line, depth),
            ("malformed_import", _) | ("moj_import", Dialect::MojImport) => refuse(malformed()),
            (other @ ("include" | "moj_import"), _) => {
                let error =
                    Rule::WrongDialect.error(format!("`#{other}` means nothing in this release"));
                let hint = "write `#moj_import` up to 26.2 and `#include` from 26.3, with one of them in an overlay";
                refuse(error.hint(hint))
            }
            (other, _) => {
                let known = [
                    &dialect.directive()[1..],
                    "define",
                    "ifdef",
                    "ifndef",
                    "elif",
                    "endif",
                    "version",
                ];
                refuse(
                    Rule::Compile
                        .error(format!("there is no directive `#{other}`"))
                        .suggest(other, known),
                )
            }
        }
    }

    /// Leaves the directive for the compiler to judge.
    fn pass_on(&mut self, line: Line<'a>) -> Result<(), Fault> {
        self.flush()?;
        let words: Vec<_> =
            line.tokens(1).map(|token| token.text.replace(['\0', '\\'], "?")).collect();
        self.emit(&format!("#{}", words.join(" ")), line.whole());
        Ok(())
    }

    fn extension(&mut self, line: Line<'a>) -> Result<(), Fault> {
        self.pass_on(line)?;
        // Drivers offer these in any version, but glslang only from 440.
        if line.word(2) == DRAW_PARAMETERS && self.unit.backend == Backend::OpenGl {
            let zero = Rc::new(Macro { parameters: None, body: vec!["0"] });
            let names = ["gl_BaseVertexARB", "gl_BaseInstanceARB", "gl_DrawIDARB"];
            self.macros.defined.extend(names.map(|name| (name, zero.clone())));
        }
        Ok(())
    }

    fn version(&mut self, line: Line<'a>) -> Result<(), Fault> {
        let refuse =
            |message, hint| fault(Rule::VersionPosition.error(message).hint(hint), line.whole());
        if line.inclusion > 0 {
            return refuse("an include may not have a `#version`", "delete the line");
        }
        if self.has_started {
            return refuse("`#version` has to come first", "move it to the first line");
        }
        // Defines that land inside a block comment are lost, and harm nothing until they are missed.
        let first_line = line.text.split('\n').next().unwrap_or_default();
        let is_late = line.ranges[0].start as usize > first_line.len();
        if self.needs_version_first && is_late {
            if !first_line.contains("/*") || first_line.contains("*/") {
                let hint =
                    "the game writes its defines after line 1, so put nothing above `#version`";
                return refuse("`#version` is not on the first line", hint);
            }
            self.macros.defined.retain(|name, _| name.starts_with("GL_") || *name == "VULKAN");
        }
        self.unit.version = line.word(2).parse().unwrap_or(self.unit.version);
        let body = vec![line.word(2)];
        self.macros.defined.insert("__VERSION__", Rc::new(Macro { parameters: None, body }));
        self.pass_on(line)?;
        // An include may have raised the number, and then the include is to blame for it.
        self.unit.origins[0] = line.origin(2..3);
        Ok(())
    }

    fn define(&mut self, line: Line<'a>) -> Result<(), Fault> {
        let refuse = |message: String| fault(Rule::Compile.error(message), line.origin(2..3));
        let name = line.word(2);
        if !is_name(name) || name.starts_with("GL_") || name == "defined" {
            return refuse(format!("`{name}` cannot be the name of a macro"));
        }
        let mut body: Vec<_> = (3..line.ranges.len()).map(|index| line.word(index)).collect();
        let mut parameters = None;
        if line.word(3) == "(" && line.ranges[2].end == line.ranges[3].start {
            let Some(close) = body.iter().position(|&word| word == ")") else {
                return refuse(format!("the parameters of `{name}` are never closed"));
            };
            parameters = Some(body.drain(..=close).filter(|word| is_name(word)).collect());
        }
        self.flush()?;
        let new = Rc::new(Macro { parameters, body });
        match self.macros.get(name) {
            Some((_, old)) if old != new => {
                refuse(format!("`{name}` is already defined as something else"))
            }
            _ => {
                self.macros.defined.insert(name, new);
                Ok(())
            }
        }
    }

    /// Quotes and angle brackets mean the same: an id below `shaders/include`.
    fn include(&mut self, line: Line<'a>, depth: usize) -> Result<(), Fault> {
        let between = |open, close| line.rest(2).strip_prefix(open)?.strip_suffix(close);
        let name = between('<', '>').or(between('"', '"'));
        let Some((name, id)) = name.and_then(|name| Some((name, Id::parse(name)?))) else {
            return fault(malformed(), line.whole());
        };
        if depth >= MAX_INCLUDE_DEPTH {
            let error = Rule::Limit
                .error(format!("includes are nested more than {MAX_INCLUDE_DEPTH} deep"));
            return fault(
                error.hint("files that include each other need include guards"),
                line.whole(),
            );
        }
        let path = id.file("shaders/include/", "");
        let source = match self.sources.source(&path).filter(|_| path.ends_with(".glsl")) {
            Some(source) => source.map_err(|error| (error, line.whole()))?,
            None => {
                let (span, chain) = self.unit.trace(line.whole());
                return fault(self.sources.missing_import(name, &path, span, &chain), line.whole());
            }
        };
        let inclusion = self.unit.inclusions.len() as u32;
        self.unit.inclusions.push(Inclusion { source: source.clone(), parent: Some(line.whole()) });
        self.read(source, inclusion, depth + 1)
    }
}

fn malformed() -> Diagnostic {
    Rule::MalformedImport
        .error("this import does not name a file")
        .hint("write `<namespace:file.glsl>` in a-z, 0-9 and _-./, with no `>` later on the line")
        .hint("up to 26.2, a file imported as \"folder/file.glsl\" cannot import with `<...>`")
}
