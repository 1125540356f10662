//! What the preprocessor knows as it goes, and how it records errors.

use std::sync::Arc;

use super::depth::Depth;
use super::habits::{Habits, Reader};
use super::line::{Fault, Line, Token};
use super::literals;
use super::macros::Macros;
use crate::game::{Backend, Stage};
use crate::glsl::imports::MAX_FINDINGS;
use crate::glsl::source::Source;
use crate::glsl::sources::Sources;
use crate::glsl::unit::{Origin, Unit};
use crate::{Diagnostic, Rule};

/// All the rest of such a file would be errors too.
pub const NOT_TEXT: &str = "the game cannot read this as text";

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

/// An `#if` whose `#endif` is still to come.
pub struct Branch {
    pub origin: Origin,
    pub is_live: bool,
    /// Whether no later arm can be live.
    pub is_settled: bool,
    pub has_else: bool,
}

pub struct Preprocessor<'a> {
    pub sources: &'a Sources<'a>,
    pub unit: Unit,
    pub macros: Macros<'a>,
    pub branches: Vec<Branch>,
    /// Code that waits to be expanded, since a macro's arguments may span lines.
    pub code: Vec<Token<'a>>,
    /// The game's defines, until the place in the text where they take effect.
    pub defines: Vec<&'a str>,
    pub defines_start: u32,
    pub has_written_defines: bool,
    /// Whether any line has been read.
    pub has_started: bool,
    pub has_420_pack: bool,
    pub depth: Depth,
}

impl<'a> Preprocessor<'a> {
    pub fn new(sources: &'a Sources, source: &'a Arc<Source>, variant: Variant<'a>) -> Self {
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

    pub fn is_live(&self) -> bool {
        self.branches.last().is_none_or(|branch| branch.is_live)
    }

    /// Records an error after which reading goes on with nothing lost.
    pub fn report(&mut self, error: Diagnostic, origin: Origin) {
        if self.unit.errors.len() < MAX_FINDINGS {
            let error = if error.span.is_some() { error } else { self.unit.locate(error, origin) };
            self.unit.errors.push(error);
        }
    }

    /// Records an error that lost some of the code, unless it is one that ends the reading.
    pub fn recover(&mut self, outcome: Result<(), Fault>) -> Result<(), Fault> {
        let is_last =
            |error: &Diagnostic| error.rule == Some(Rule::Limit) || error.message == NOT_TEXT;
        match outcome {
            Err(Fault { error, origin }) if !is_last(&error) => {
                self.unit.is_whole = false;
                self.report(*error, origin);
                Ok(())
            }
            outcome => outcome,
        }
    }

    /// glslang still scans what it skips.
    pub fn skipped(&mut self, line: Line<'a>) {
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
