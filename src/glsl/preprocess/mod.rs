//! GLSL's preprocessor, with the game's defines and 26.3's `#include`.
//!
//! It follows glslang's where shaderc compiles, and both Mesa's and glslang's where a driver does.
//! The tests hold it against those two.

mod branches;
mod code;
mod define;
mod depth;
mod directives;
mod expand;
mod habits;
mod line;
mod literals;
mod macros;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use directives::{DRAW_PARAMETERS, PACK_420};
pub use habits::{Reader, mesa_offers};

use super::imports::MAX_FINDINGS;
use super::lexer::Lexed;
use super::source::Source;
use super::sources::Sources;
use super::unit::{Origin, Unit};
use crate::diagnostic::{Edit, Severity};
use crate::game::{Backend, Dialect, Stage};
use crate::pack::Id;
use crate::{Diagnostic, Result, Rule};
use branches::{Branch, is_conditional};
use depth::Depth;
use habits::{Habits, Numbering};
use line::{Fault, Line, Token, fault};
use macros::{Macro, Macros};

/// One way of reading a stage file.
#[derive(Clone, Copy)]
pub struct Variant<'a> {
    pub stage: Stage,
    pub backend: Backend,
    pub reader: Reader,
    /// `NAME` or `NAME=value`.
    pub defines: &'a [&'a str],
    /// The names of which the unit is to tell whether it depends on them.
    pub watched: &'a [&'a str],
}

impl<'a> Variant<'a> {
    /// As the back end's usual compiler reads it, with no name watched.
    pub fn new(stage: Stage, backend: Backend, defines: &'a [&'a str]) -> Self {
        Self { stage, backend, reader: Reader::of(backend), defines, watched: &[] }
    }
}

impl Sources<'_> {
    /// One stage of a pipeline, as `backend` compiles it with `defines`, or its first error.
    pub fn unit(&self, id: &Id, stage: Stage, defines: &[&str], backend: Backend) -> Result<Unit> {
        let variant = Variant::new(stage, backend, defines);
        let unit = self.preprocess(&id.file("shaders/", stage.extension()), variant)?;
        match unit.errors.first() {
            Some(error) => Err(error.clone().into()),
            None => Ok(unit),
        }
    }

    /// Fails only if the file cannot be read. Other errors are in the unit.
    pub(crate) fn preprocess(&self, path: &str, variant: Variant) -> Result<Unit> {
        let source = self.source(path).ok_or_else(|| self.missing_shader(path))??;
        self.spend_tokens(0, &source.file.name)?;
        let mut preprocessor = Preprocessor::new(self, source, variant);
        let errors = source.findings.iter().filter(|finding| finding.severity == Severity::Error);
        preprocessor.unit.errors.extend(errors.cloned());
        preprocessor.unit.is_whole = preprocessor.unit.errors.is_empty();
        if preprocessor.unit.is_whole {
            preprocessor.run(source);
        }
        let Preprocessor { unit, macros, .. } = preprocessor;
        self.spend_tokens(macros.work, &source.file.name)?;
        Ok(Unit { asked: macros.asked, depends_on_driver: macros.habits.depends_on_driver, ..unit })
    }
}

/// Where the game writes its defines up to 26.2: after the first line, whatever that holds
/// (`GlslPreprocessor.injectDefines`).
pub fn place_of_defines(text: &str) -> usize {
    text.find('\n').map_or(0, |end| end + 1)
}

struct Preprocessor<'a> {
    sources: &'a Sources<'a>,
    unit: Unit,
    macros: Macros<'a>,
    branches: Vec<Branch>,
    /// Code that waits to be expanded, since a macro's arguments may span lines.
    code: Vec<Token<'a>>,
    /// The game's defines, until the place in the text where they take effect.
    defines: Vec<&'a str>,
    defines_start: u32,
    has_written_defines: bool,
    /// Whether any line has been read.
    has_started: bool,
    has_420_pack: bool,
    depth: Depth,
}

impl<'a> Preprocessor<'a> {
    fn new(sources: &'a Sources, source: &'a Arc<Source>, variant: Variant<'a>) -> Self {
        let Variant { stage, backend, reader, defines, watched } = variant;
        let unit = Unit::empty(source, stage, backend);
        let habits = Habits { reader, stage, version: unit.version, depends_on_driver: false };
        Self {
            sources,
            unit,
            macros: Macros::new(habits, watched),
            branches: Vec::new(),
            code: Vec::new(),
            defines: backend.defines().iter().chain(defines).copied().collect(),
            defines_start: 0,
            has_written_defines: false,
            has_started: false,
            has_420_pack: false,
            depth: Depth::default(),
        }
    }

    fn run(&mut self, source: &'a Source) {
        if self.sources.stack.release.loader.dialect == Dialect::Include {
            self.apply_defines();
        } else {
            let first_line = &source.text.string[..place_of_defines(&source.text.string)];
            self.defines_start = first_line.len() as u32;
            // Defines that land inside a block comment are lost.
            if Lexed::new(first_line).open_comment.is_some() {
                self.defines.clear();
            }
        }
        let outcome = self.read(source, 0, 0).and_then(|()| match self.branches.pop() {
            Some(open) => fault(Rule::Compile.error("this condition has no `#endif`"), open.origin),
            None => Ok(()),
        });
        if let Err(Fault { error, origin }) = outcome {
            self.unit.is_whole = false;
            self.report(*error, origin);
        }
    }

    fn apply_defines(&mut self) {
        for define in self.defines.drain(..) {
            let (name, value) = define.split_once('=').unwrap_or((define, ""));
            self.macros.set(name, Some(Macro::of(value)));
        }
    }

    /// Records an error after which reading goes on with nothing lost.
    fn report(&mut self, error: Diagnostic, origin: Origin) {
        if self.unit.errors.len() < MAX_FINDINGS {
            let error = if error.span.is_some() { error } else { self.unit.locate(error, origin) };
            self.unit.errors.push(error);
        }
    }

    /// Records an error that lost some of the code, unless it is one that ends the reading.
    fn recover(&mut self, outcome: Result<(), Fault>) -> Result<(), Fault> {
        match outcome {
            Err(Fault { error, origin }) if error.rule != Some(Rule::Limit) => {
                self.unit.is_whole = false;
                self.report(*error, origin);
                Ok(())
            }
            outcome => outcome,
        }
    }

    fn read(&mut self, source: &'a Source, inclusion: u32, depth: usize) -> Result<(), Fault> {
        let origin = |start, length| Origin { inclusion, start, end: start + length };
        if !source.is_read() {
            let tokens = source.reading(false).0.token_count();
            let spent = self.sources.spend_tokens(tokens, &source.file.name);
            spent.map_err(|error| Fault { error, origin: origin(0, 0) })?;
        }
        self.macros.numbering = Numbering::new(&source.text.string);
        let mut joins_comments = self.joins_comments(source);
        let (mut lexed, mut text) = source.reading(joins_comments);
        let mut continuation = lexed.continuations.first().map(|range| range.start);
        let mut lines = lexed.lines_from(0);
        while let Some(ranges) = lines.next() {
            let line = Line { text, ranges, inclusion };
            if let Some(start) = continuation.take_if(|start| *start < line.whole().end) {
                self.check_continuation(origin(start, 1));
            }
            let outcome = self.line(line, depth);
            self.recover(outcome)?;
            self.has_started = true;
            if line.word(0) == "#" && joins_comments != self.joins_comments(source) {
                joins_comments = !joins_comments;
                (lexed, text) = source.reading(joins_comments);
                lines = lexed.lines_from(line.whole().end);
            }
        }
        let outcome = self.flush(false);
        self.recover(outcome)?;
        if let Some(start) = continuation {
            self.check_continuation(origin(start, 1));
        }
        match lexed.open_comment {
            Some(start) => {
                fault(Rule::Compile.error("this comment is never closed"), origin(start, 2))
            }
            None => Ok(()),
        }
    }

    fn version_joins_lines(&self) -> bool {
        self.unit.version >= 420 || self.has_420_pack
    }

    /// Whether `source` has a `//` comment that a backslash carries on. Mesa does so in any version.
    fn joins_comments(&mut self, source: &Source) -> bool {
        !source.reading(false).0.comment_continuations.is_empty()
            && (self.version_joins_lines() || self.macros.habits.is_mesa())
    }

    fn check_continuation(&mut self, backslash: Origin) {
        if self.macros.habits.reader == Reader::Shaderc && !self.version_joins_lines() {
            let error = Rule::Compile
                .error("no line may end in `\\` before GLSL 420, even inside `/* */`")
                .hint(format!("write it on one line, or put `#extension {PACK_420} : require` after `#version`"));
            self.report(error, backslash);
        }
    }

    fn line(&mut self, mut line: Line<'a>, depth: usize) -> Result<(), Fault> {
        let work = if self.is_live() { line.count() } else { 1 + line.count() / 8 };
        self.macros.spend(work, line.whole())?;
        if !self.defines.is_empty() && line.whole().start >= self.defines_start {
            self.apply_defines();
            self.has_written_defines = true;
            self.set_line(self.defines_start.saturating_sub(1), 1);
            self.macros.numbering.file = 0;
        }
        if line.word(0) == "\u{feff}" && self.is_live() {
            let removal = Edit::new(self.unit.trace(line.origin(0)).0, "");
            let error = Rule::ByteOrderMark.error("this file starts with a byte order mark");
            self.report(error.fix("save it as UTF-8 without BOM", [removal]), line.origin(0));
            line.ranges = &line.ranges[1..];
            if line.ranges.is_empty() {
                return Ok(());
            }
        }
        let is_directive = line.word(0) == "#";
        if is_directive {
            let outcome = self.flush(true);
            self.recover(outcome)?;
        }
        if is_directive && is_conditional(line.word(1)) {
            self.branch(line)
        } else if !self.is_live() {
            self.skipped(line);
            Ok(())
        } else if is_directive {
            self.directive(line, depth)
        } else {
            self.code_line(line)
        }
    }

    /// glslang still scans what it skips.
    fn skipped(&mut self, line: Line<'a>) {
        for index in 0..line.count() {
            if let Some(message) = literals::malformed(line.word(index))
                && !self.macros.habits.is_mesa()
            {
                let error =
                    Rule::Compile.error(message).note("it counts even in an inactive `#if`");
                self.report(error, line.origin(index));
            }
        }
    }
}
