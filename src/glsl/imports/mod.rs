//! `#moj_import`: a pass over plain text that knows nothing of `#if`, with the game's quirks kept
//! (`GlslPreprocessor`).

mod names;
mod patterns;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

pub use names::{import_path, malformed};

use super::source::Source;
use super::sources::Sources;
use super::text::{Chain, Text};
use crate::diagnostic::{Edit, SourceFile, Span};
use crate::game::Dialect;
use crate::{Diagnostic, Result, Rule};
use names::Import;

const MAX_DEPTH: usize = 64;
/// More findings in one file would only bury the first.
pub const MAX_FINDINGS: usize = 100;
const BYTES_FOR_A_FINDING: usize = 1 << 10;

impl Sources<'_> {
    pub(super) fn source(&self, path: &str) -> Option<Result<&Arc<Source>>> {
        self.source_with(path, |file| match self.stack.release.loader.dialect {
            Dialect::MojImport => expand(self, path, file),
            Dialect::Include => Ok(Source::new(file.clone(), Text::of(&file))),
        })
    }

    /// What the game's import pass has to say of the stage file at `path`, compiled or not.
    pub(crate) fn import_findings(&self, path: &str) -> Vec<Diagnostic> {
        match self.source(path) {
            Some(Ok(source)) => source.findings.clone(),
            Some(Err(error)) => vec![*error],
            None => Vec::new(),
        }
    }
}

/// A stage file with its imports written out.
fn expand(sources: &Sources, path: &str, file: Arc<SourceFile>) -> Result<Source> {
    let mut expander = Expander {
        sources,
        path,
        seen: HashSet::new(),
        imported: 0,
        empty: Vec::new(),
        version: None,
        findings: Vec::new(),
    };
    let mut parts = expander.expand(&file, "", &Chain::default())?;
    if parts.is_empty() {
        expander.found(blank(&file, "this shader is blank"));
    }
    // An include's `#version` raises the shader's own.
    if let Some((own, version)) = expander.version_of(&parts)
        && let Some((raised, span)) = expander.version.take().filter(|(raised, _)| *raised > own)
    {
        let part = Part::written(raised.to_string(), &span, &Chain::default());
        replace_in_first(&mut parts, version.digits, part);
    }
    let mut source = Source::new(file, Text::default());
    source.findings = expander.findings;
    for Part { content, span, chain } in parts.into_iter().chain(expander.empty) {
        match content {
            Content::Copy => source.text.copy(span, &chain),
            Content::Written(text) => source.text.write(&text, span, &chain),
            Content::Error(error) => {
                let start = source.text.string.len();
                source.text.write("#error the import failed\n", span, &chain);
                source.written_errors.push((start, *error));
            }
        }
    }
    let diagnostics = source.findings.len() + source.written_errors.len();
    sources.spend(diagnostics * BYTES_FOR_A_FINDING, &source.file.name)?;
    Ok(source)
}

#[derive(Clone)]
struct Part {
    content: Content,
    span: Span,
    chain: Chain,
}

#[derive(Clone)]
enum Content {
    /// The text at the part's span.
    Copy,
    Written(String),
    /// An `#error`, which matters only if it is compiled.
    Error(Box<Diagnostic>),
}

impl Part {
    fn written(text: String, span: &Span, chain: &Chain) -> Self {
        Self { content: Content::Written(text), span: span.clone(), chain: chain.clone() }
    }
}

struct Expander<'a> {
    sources: &'a Sources<'a>,
    /// The stage file, whose folder every quoted import starts from.
    path: &'a str,
    seen: HashSet<String>,
    /// How many files have been written out. `#line` knows each by its number.
    imported: usize,
    /// Empty includes, which leave no text and are still a pack's part in the shader.
    empty: Vec<Part>,
    /// The highest `#version` of any include, and where it is.
    version: Option<(u32, Span)>,
    findings: Vec<Diagnostic>,
}

impl Expander<'_> {
    fn found(&mut self, finding: Diagnostic) {
        let is_room = |severity| {
            self.findings.iter().filter(|other| other.severity == severity).count() < MAX_FINDINGS
        };
        if is_room(finding.severity) {
            self.findings.push(finding);
        }
    }

    /// `prefix` is the folder of a quoted import, which the game puts before every name inside it.
    fn expand(&mut self, file: &Arc<SourceFile>, prefix: &str, chain: &Chain) -> Result<Vec<Part>> {
        let copy =
            |range| Part { content: Content::Copy, span: file.span(range), chain: chain.clone() };
        let is_blank = |range: &Range<usize>| file.text[range.clone()].trim().is_empty();
        self.sources.spend(file.text.len(), &file.name)?;
        let own_number = self.imported;
        let (mut parts, mut done, mut line, mut line_marker) = (Vec::new(), 0, 1, None);
        for (found, start) in patterns::imports(&file.text) {
            let import = Import::new(file, &found, start, prefix);
            let (span, before) = (&import.span, done..import.span.range.start);
            self.sources.spend(before.len(), &file.name)?;
            if !self.is_live(span, before.clone()) {
                continue;
            }
            let number = self.imported + 1;
            match self.import(&import, chain)? {
                Some(imported) => {
                    parts.extend((!is_blank(&before)).then(|| copy(before)));
                    parts.push(Part::written(format!("#line 0 {number}\n"), span, chain));
                    parts.extend(imported);
                }
                None => {
                    let comment = Part::written(format!("/*{}*/", import.directive()), span, chain);
                    parts.extend(line_marker.take().into_iter().chain([copy(before), comment]));
                }
            }
            line += file.text[done..span.range.end].matches('\n').count();
            line_marker = Some(Part::written(format!("#line {line} {own_number}"), span, chain));
            done = span.range.end;
        }
        if !is_blank(&(done..file.text.len())) {
            parts.extend(line_marker.into_iter().chain([copy(done..file.text.len())]));
        }
        Ok(parts)
    }

    fn is_live(&mut self, import: &Span, before: Range<usize>) -> bool {
        let before = import.file.span(before);
        if let Some(finding) = patterns::overflow(&before, import) {
            self.found(finding);
        }
        let text = before.text();
        let Some(comment_end) = patterns::comment_end(text) else { return false };
        // The game compares a place in `before` with a place in the file, so `//` works only
        // until the first import.
        if comment_end == Some(before.range.end) {
            return false;
        }
        let in_block = text.rfind("/*").is_some_and(|start| {
            let line = text[..start].rsplit('\n').next().unwrap_or_default();
            !line.contains("//") && !text[start..].contains("*/")
        });
        if (comment_end == Some(text.len()) || in_block) && !import.file.is_vanilla {
            let mark = import.file.span(import.range.start..import.range.start + 1);
            let warning = Rule::CommentedImport
                .warning("the game expands this import despite the comment")
                .at(import.clone())
                .fix("delete the line, or remove its `#`", [Edit::new(mark, "")]);
            self.found(warning);
        }
        true
    }

    /// The parts of the imported file, or `None` if it is empty or was imported before.
    fn import(&mut self, import: &Import, chain: &Chain) -> Result<Option<Vec<Part>>> {
        let loader = &self.sources.stack.release.loader;
        let rules = loader.imports;
        let span = &import.span;
        let path = match import.path(self.path, loader) {
            Ok(path) => path,
            Err(error) => {
                let error = error.at(span.clone()).imported_at(chain.iter().cloned());
                let is_fatal = import.may_import(self.path, rules) && !rules.take_namespaces;
                return Ok(self.failed(error, is_fatal, span, chain));
            }
        };
        if !self.seen.insert(path.clone()) {
            return Ok(None);
        }
        if chain.len() >= MAX_DEPTH {
            let message = format!("imports are nested more than {MAX_DEPTH} deep");
            return Err(Rule::Limit.error(message).at(span.clone()).into());
        }
        let Some(file) = self.sources.file(&path).transpose()? else {
            let error = self.sources.missing_import(&import.name, &path, span.clone(), chain);
            return Ok(self.failed(error, rules.missing_is_always_fatal, span, chain));
        };
        if file.text.is_empty() {
            self.empty.push(Part::written(String::new(), &file.span(0..0), chain));
            return Ok(None);
        }
        self.imported += 1;
        let chain: Chain = [span.clone()].into_iter().chain(chain.iter().cloned()).collect();
        let mut parts = self.expand(&file, import.inner_prefix(), &chain)?;
        if parts.is_empty() {
            self.found(blank(&file, "this include holds only white space"));
        }
        if let Some((number, version)) = self.version_of(&parts) {
            let first = parts[0].span.clone();
            let comment = format!("/*{}*/", &first.text()[version.directive.clone()]);
            if self.version.as_ref().is_none_or(|(highest, _)| number > *highest) {
                self.version = Some((number, within(&first, version.digits)));
            }
            let part = Part::written(comment, &within(&first, version.directive.clone()), &chain);
            replace_in_first(&mut parts, version.directive, part);
        }
        if !file.text.ends_with(['\n', '\r']) {
            parts.push(Part::written("\n".into(), &file.span(0..0), &chain));
        }
        Ok(Some(parts))
    }

    /// An import that throws ends the reload. For any other failure the game writes an `#error`.
    fn failed(
        &mut self,
        error: Diagnostic,
        throws: bool,
        span: &Span,
        chain: &Chain,
    ) -> Option<Vec<Part>> {
        if throws {
            self.found(error);
            return None;
        }
        self.imported += 1;
        let content = Content::Error(error.into());
        Some(vec![Part { content, span: span.clone(), chain: chain.clone() }])
    }

    /// The `#version` that the first of `parts` declares.
    fn version_of(&mut self, parts: &[Part]) -> Option<(u32, patterns::Version)> {
        let first = &parts.first().filter(|part| matches!(part.content, Content::Copy))?.span;
        let version = patterns::version_in(first.text())?;
        let before = within(first, 0..version.directive.start);
        if let Some(finding) =
            patterns::overflow(&before, &within(first, version.directive.clone()))
        {
            self.found(finding);
        }
        Some((version.number?, version))
    }
}

/// The span of `range`, which is counted from the start of `span`.
fn within(span: &Span, range: Range<usize>) -> Span {
    span.file.span(span.range.start + range.start..span.range.start + range.end)
}

/// Puts `with` in the place of `range` in the first part.
fn replace_in_first(parts: &mut Vec<Part>, range: Range<usize>, with: Part) {
    let (mut before, mut after) = (parts[0].clone(), parts[0].clone());
    before.span.range.end = before.span.range.start + range.start;
    after.span.range.start += range.end;
    parts.splice(..1, [before, with, after]);
}

fn blank(file: &SourceFile, message: &str) -> Diagnostic {
    let error = Rule::BlankShader.error(message).at(Span::of_file(&file.name));
    error.hint("delete the file, or put a comment in it")
}
