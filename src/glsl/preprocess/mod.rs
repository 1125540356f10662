//! GLSL's preprocessor, with the game's defines and 26.3's `#include`.

pub mod condition;
mod depth;
mod directives;
mod macros;

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

pub use directives::DRAW_PARAMETERS;

use super::sources::{Source, Sources};
use super::unit::{Inclusion, Origin, Unit};
use crate::game::{Backend, Dialect, Stage};
use crate::{Result, Rule};
use depth::Depth;
use macros::{Fault, Macro, Macros, Token, fault};

/// glslang recurses once for each operator of an expression.
const MAX_OPERATORS: usize = 20_000;
const MAX_TOKEN_BYTES: usize = 1024;

pub fn run<'a>(
    sources: &'a Sources,
    source: &'a Arc<Source>,
    stage: Stage,
    defines: &[&'a str],
    backend: Backend,
) -> Result<Unit> {
    let unit = Unit {
        stage,
        backend,
        text: String::new(),
        version: 110,
        asked: Vec::new(),
        origins: Vec::new(),
        inclusions: vec![Inclusion { source: source.clone(), parent: None }],
    };
    let mut macros = Macros::default();
    macros.watched = backend.device_macros();
    for define in backend.defines().iter().chain(defines).chain(&["GL_core_profile=1"]) {
        let (name, value) = define.split_once('=').unzip();
        let body = value.into_iter().collect();
        macros.defined.insert(name.unwrap_or(define), Rc::new(Macro { parameters: None, body }));
    }
    // The game writes its defines after the file's first line, whatever that holds.
    let has_defines = !defines.is_empty() || !backend.defines().is_empty();
    let needs_version_first = has_defines && sources.stack.release.dialect == Dialect::MojImport;
    let mut preprocessor = Preprocessor {
        sources,
        unit,
        macros,
        code: Vec::new(),
        needs_version_first,
        has_started: false,
        depth: Depth::default(),
    };
    sources.spend_tokens(0, &source.file.span(0..0))?;
    let outcome = preprocessor.read(source, 0, 0).and_then(|()| preprocessor.flush());
    let Preprocessor { mut unit, macros, .. } = preprocessor;
    sources.spend_tokens(macros.work, &source.file.span(0..0))?;
    unit.asked = macros.asked;
    match outcome {
        Ok(()) => Ok(unit),
        Err((error, _)) if error.span.is_some() => Err(error),
        Err((error, origin)) => Err(unit.locate_origin(*error, origin).into()),
    }
}

struct Preprocessor<'a> {
    sources: &'a Sources<'a>,
    unit: Unit,
    macros: Macros<'a>,
    /// Code that waits to be expanded, since a macro's arguments may span lines.
    code: Vec<Token<'a>>,
    needs_version_first: bool,
    /// Whether any line has been read.
    has_started: bool,
    depth: Depth,
}

/// One line of one inclusion.
#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a str,
    ranges: &'a [Range<u32>],
    inclusion: u32,
}

impl<'a> Line<'a> {
    fn word(self, index: usize) -> &'a str {
        self.ranges
            .get(index)
            .map_or("", |range| &self.text[range.start as usize..range.end as usize])
    }

    fn tokens(self, first: usize) -> impl Iterator<Item = Token<'a>> {
        (first..self.ranges.len())
            .map(move |index| Token::new(self.word(index), self.origin(index..index + 1)))
    }

    /// The place of the tokens in `range`, as far as there are any.
    fn origin(self, range: Range<usize>) -> Origin {
        let token = |index: usize| &self.ranges[index.min(self.ranges.len() - 1)];
        Origin {
            inclusion: self.inclusion,
            start: token(range.start).start,
            end: token(range.end - 1).end,
        }
    }

    fn whole(self) -> Origin {
        self.origin(0..self.ranges.len())
    }

    /// The text from the token at `first` to the last.
    fn rest(self, first: usize) -> &'a str {
        let end = self.whole().end as usize;
        self.ranges.get(first).map_or("", |range| &self.text[range.start as usize..end])
    }
}

/// An `#if` whose `#endif` is still to come.
struct Branch {
    origin: Origin,
    is_live: bool,
    /// Whether no later arm can be live.
    is_settled: bool,
    has_else: bool,
}

impl<'a> Preprocessor<'a> {
    fn read(&mut self, source: &'a Source, inclusion: u32, depth: usize) -> Result<(), Fault> {
        let mut branches: Vec<Branch> = Vec::new();
        let origin = |start, length| Origin { inclusion, start, end: start + length };
        for ranges in source.lexed.lines() {
            let line = Line { text: &source.text.string, ranges, inclusion };
            let is_live = branches.last().is_none_or(|branch| branch.is_live);
            self.macros.spend(if is_live { ranges.len() } else { 1 }, line.whole())?;
            if line.word(0) == "#"
                && line.word(1).starts_with(['i', 'e'])
                && self.branch(line, &mut branches)?
            {
                self.has_started = true;
            } else if is_live {
                self.live_line(line, depth)?;
                self.has_started = true;
            }
        }
        if let Some(start) = source.lexed.open_comment {
            return fault(Rule::Compile.error("this comment is never closed"), origin(start, 2));
        }
        if let Some(branch) = branches.pop() {
            return fault(Rule::Compile.error("this condition has no `#endif`"), branch.origin);
        }
        // Drivers join lines in any version, but shaderc does only where GLSL allows it.
        let joins_lines = self.unit.backend == Backend::OpenGl
            || self.unit.version >= 420
            || self.unit.text.contains("GL_ARB_shading_language_420pack");
        match source.lexed.continuations.first() {
            Some(&start) if !joins_lines => {
                let error = Rule::Compile.error("lines cannot be joined with `\\` before GLSL 420");
                fault(error.hint("write it on one line"), origin(start, 1))
            }
            _ => Ok(()),
        }
    }

    fn live_line(&mut self, line: Line<'a>, depth: usize) -> Result<(), Fault> {
        match line.word(0) {
            "#" => self.directive(line, depth),
            "\u{feff}" => {
                let error = Rule::ByteOrderMark.error("this file starts with a byte order mark");
                fault(error.hint("save it as UTF-8 without BOM"), line.origin(0..1))
            }
            _ => {
                self.code.extend(line.tokens(0));
                Ok(())
            }
        }
    }

    /// Follows `line` if it is a conditional directive, and tells whether it is.
    fn branch(&mut self, line: Line<'a>, branches: &mut Vec<Branch>) -> Result<bool, Fault> {
        let (name, origin) = (line.word(1), line.whole());
        let mut branch = match name {
            "if" | "ifdef" | "ifndef" => {
                let is_settled = branches.last().is_some_and(|outer| !outer.is_live);
                Branch { origin, is_live: false, is_settled, has_else: false }
            }
            "elif" | "else" | "endif" => match branches.pop() {
                Some(branch) if name == "endif" || !branch.has_else => branch,
                _ => {
                    return fault(
                        Rule::Compile.error(format!("this `#{name}` has no `#if`")),
                        origin,
                    );
                }
            },
            _ => return Ok(false),
        };
        let length = match name {
            "ifdef" | "ifndef" => 3,
            "else" | "endif" => 2,
            _ => line.ranges.len(),
        };
        if line.ranges.len() != length && branches.last().is_none_or(|outer| outer.is_live) {
            let wanted = if length == 3 { "one name" } else { "nothing after it" };
            return fault(Rule::Compile.error(format!("`#{name}` takes {wanted}")), origin);
        }
        branch.is_live = !branch.is_settled
            && match name {
                "endif" => return Ok(true),
                "else" => true,
                "ifdef" => self.is_defined(line.word(2)),
                "ifndef" => !self.is_defined(line.word(2)),
                _ => self.holds(line)?,
            };
        branch.is_settled |= branch.is_live;
        branch.has_else = name == "else";
        branches.extend((name != "endif").then_some(branch));
        Ok(true)
    }

    /// Each driver has its own extensions, so all are taken to be there.
    fn is_defined(&mut self, name: &str) -> bool {
        let is_extension = ["GL_ARB_", "GL_EXT_", "GL_KHR_"].iter().any(|it| name.starts_with(it));
        is_extension || self.macros.get(name).is_some()
    }

    fn holds(&mut self, line: Line<'a>) -> Result<bool, Fault> {
        let (mut tokens, mut rest) = (Vec::new(), line.tokens(2).peekable());
        while let Some(token) = rest.next() {
            if token.text != "defined" {
                tokens.push(token);
                continue;
            }
            tokens.extend(rest.next_if(|token| token.text == "("));
            let is_defined = rest.next().map(|name| self.is_defined(&name.text));
            tokens
                .extend(is_defined.map(|it| Token::new(if it { "1" } else { "0" }, token.origin)));
        }
        let tokens = self.macros.expand(tokens, 0)?;
        let words: Vec<&str> = tokens.iter().map(|token| &*token.text).collect();
        let value = condition::evaluate(&words, &|_| Some(0));
        value.map(|value| value != 0).ok_or_else(|| {
            let error = Rule::Compile.error("this condition is not an integer expression");
            let hint = "the game's flags have no value, so test them with `#ifdef` or `defined`";
            (error.hint(hint).into(), line.whole())
        })
    }

    /// Expands the waiting code, with the macros as they now stand.
    fn flush(&mut self) -> Result<(), Fault> {
        for token in self.macros.expand(std::mem::take(&mut self.code), 0)? {
            match token.text.as_bytes() {
                [b'#', ..] => {
                    let error = Rule::Compile.error("a directive has to start its line");
                    return fault(error, token.origin);
                }
                [0 | b'\\' | b'"' | b'\'' | 0x80.., ..] => {
                    let message = format!("GLSL has no character `{}`", token.text);
                    return fault(Rule::Compile.error(message), token.origin);
                }
                _ => {}
            }
            if self.depth.after(&token.text) > MAX_OPERATORS || token.text.len() > MAX_TOKEN_BYTES {
                let message = format!(
                    "a statement may hold {MAX_OPERATORS} operators, and a name {MAX_TOKEN_BYTES} letters"
                );
                return fault(Rule::Limit.error(message), token.origin);
            }
            self.emit(&token.text, token.origin);
        }
        Ok(())
    }

    fn emit(&mut self, text: &str, origin: Origin) {
        self.unit.text.push_str(text);
        self.unit.text.push('\n');
        self.unit.origins.push(origin);
    }
}
