//! Reads a stage file line by line, and with it each file that it includes.

use super::branches::is_conditional;
use super::directives::PACK_420;
use super::habits::{Numbering, Reader};
use super::line::{Fault, Line, fault};
use super::macros::Macro;
use super::state::Preprocessor;
use crate::Rule;
use crate::diagnostic::Edit;
use crate::game::Dialect;
use crate::glsl::imports::{import_path, malformed};
use crate::glsl::lexer::Lexed;
use crate::glsl::source::Source;
use crate::glsl::unit::{Inclusion, Origin};

const MAX_INCLUDE_DEPTH: usize = 64;

/// Where the game writes its defines up to 26.2: after the first line, whatever that holds
/// (`GlslPreprocessor.injectDefines`).
pub fn place_of_defines(text: &str) -> usize {
    text.find('\n').map_or(0, |end| end + 1)
}

impl<'a> Preprocessor<'a> {
    pub fn run(&mut self, source: &'a Source) {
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

    fn directive(&mut self, line: Line<'a>, depth: usize) -> Result<(), Fault> {
        let dialect = self.sources.stack.release.loader.dialect;
        match (line.word(1), dialect) {
            ("", _) => Ok(()),
            ("define", _) => self.define(line),
            ("undef", _) => self.undefine(line),
            ("version", _) => self.version(line),
            ("extension", _) => {
                self.extension(line);
                Ok(())
            }
            ("pragma", _) => {
                self.pass_on(line);
                Ok(())
            }
            ("line", _) => self.renumber(line),
            ("error", _) => self.error(line),
            ("include", Dialect::Include) => self.include(line, depth),
            ("moj_import", Dialect::MojImport) => fault(malformed(), line.whole()),
            ("include" | "moj_import", _) => self.wrong_dialect(line, dialect),
            (other, _) => {
                let import = &dialect.directive()[1..];
                let known = [import, "define", "ifdef", "ifndef", "elif", "endif", "version"];
                let error = Rule::Compile.error(format!("there is no directive `#{other}`"));
                fault(error.respell(self.unit.trace(line.origin(1)).0, known), line.whole())
            }
        }
    }

    fn include(&mut self, line: Line<'a>, depth: usize) -> Result<(), Fault> {
        let between = |open, close| line.rest(2).strip_prefix(open)?.strip_suffix(close);
        let name = between('<', '>').or(between('"', '"'));
        let loader = &self.sources.stack.release.loader;
        let Some((name, path)) =
            name.and_then(|name| Some((name, import_path(name, false, "", loader)?)))
        else {
            return fault(malformed(), line.whole());
        };
        if depth >= MAX_INCLUDE_DEPTH {
            let error = Rule::Limit
                .error(format!("includes are nested more than {MAX_INCLUDE_DEPTH} deep"))
                .hint("files that include each other need include guards");
            return fault(error, line.whole());
        }

        let source = match self.sources.source(&path).filter(|_| path.ends_with(".glsl")) {
            Some(source) => source.map_err(|error| Fault { error, origin: line.whole() })?,
            None => {
                let (span, chain) = self.unit.trace(line.whole());
                return fault(self.sources.missing_import(name, &path, span, &chain), line.whole());
            }
        };
        let inclusion = self.unit.inclusions.len() as u32;
        self.unit.inclusions.push(Inclusion { source: source.clone(), parent: Some(line.whole()) });
        let numbering = self.macros.numbering;
        let outcome = self.read(source, inclusion, depth + 1);
        self.macros.numbering = numbering;
        outcome
    }
}
