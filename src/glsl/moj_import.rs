//! `#moj_import`: a pass over plain text that knows nothing of `#if`, with the game's quirks kept.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use regex::{Captures, Regex};

use super::Sources;
use super::text::{Chain, Text};
use crate::diagnostic::{SourceFile, Span};
use crate::pack::{Id, is_legal_path};
use crate::{Diagnostic, Result, Rule};

const MAX_DEPTH: usize = 64;
const COMMENT: &str = r"/\*(?:[^*]|\*+[^*/])*\*+/";

fn pattern(text: &str) -> Regex {
    let text = text.replace("GAP", "(?:COMMENT|[ \t])*").replace("COMMENT", COMMENT);
    Regex::new(&text).expect("the pattern is valid")
}

/// The name runs to the last closing mark on its line.
static IMPORT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"#GAPmoj_importGAP(?:"([^\r\n]*)"|<([^\r\n]*)>)"#));
static VERSION: LazyLock<Regex> = LazyLock::new(|| pattern("#GAPversionGAP([0-9]+)(?-u:\\b)"));
static ONLY_COMMENTS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:^|[\r\n])(?:(?-u:\s)|COMMENT|(//[^\r\n]*))*\z"));

/// A stage file with its imports written out, and the warnings that they earned.
pub fn expand(
    sources: &Sources,
    path: &str,
    file: &Arc<SourceFile>,
) -> Result<(Text, Vec<Diagnostic>)> {
    let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
    let (seen, version, warnings) = Default::default();
    let mut expander = Expander { sources, folder, seen, version, warnings };
    let mut parts = expander.expand(file, "", &Chain::default())?;
    if parts.is_empty() {
        return Err(blank(Span::of_file(&file.name), "this shader is blank").into());
    }
    // An include's `#version` raises the shader's own.
    if let (Some((own, _, number)), (raised, Some(span))) =
        (version_in(&parts[0]), expander.version)
        && raised > own
    {
        let part = Part { text: Some(raised.to_string()), span, chain: Chain::default() };
        replace_in_first(&mut parts, number, part);
    }
    let mut text = Text::default();
    for Part { text: written, span, chain } in parts {
        match written {
            Some(written) => text.write(&written, span, &chain),
            None => text.copy(span, &chain),
        }
    }
    Ok((text, expander.warnings))
}

/// The text at `span`, or `text` in its place.
#[derive(Clone)]
struct Part {
    text: Option<String>,
    span: Span,
    chain: Chain,
}

struct Expander<'a> {
    sources: &'a Sources<'a>,
    /// The top-level shader's folder, which every quoted import starts from.
    folder: &'a str,
    seen: HashSet<String>,
    /// The highest `#version` of any include, and where it is.
    version: (u32, Option<Span>),
    warnings: Vec<Diagnostic>,
}

impl Expander<'_> {
    /// `prefix` is the folder of a quoted import, which the game puts before every name inside it.
    fn expand(&mut self, file: &Arc<SourceFile>, prefix: &str, chain: &Chain) -> Result<Vec<Part>> {
        let copy = |range| Part { text: None, span: file.span(range), chain: chain.clone() };
        let write = |text: &str, span: &Span| Part {
            text: Some(text.into()),
            span: span.clone(),
            chain: chain.clone(),
        };
        let is_blank = |range: &Range<usize>| file.text[range.clone()].trim().is_empty();
        self.sources.spend(file.text.len(), &file.span(0..0))?;
        let (mut parts, mut done, mut line_marker) = (Vec::new(), 0, None);
        for import in IMPORT.captures_iter(&file.text) {
            let span = file.span(import.get_match().range());
            let before = done..span.range.start;
            self.sources.spend(before.len(), &span)?;
            if !self.is_live(&span, before.clone()) {
                continue;
            }
            match self.import(&import, &span, prefix, chain)? {
                Some(imported) => {
                    parts.extend((!is_blank(&before)).then(|| copy(before)));
                    parts.push(write("#line 0 1\n", &span));
                    parts.extend(imported);
                }
                None => {
                    parts.extend(line_marker.take());
                    parts.extend([copy(before), write("/**/", &span)]);
                }
            }
            line_marker = Some(write("#line 1 0", &span));
            done = span.range.end;
        }
        if !is_blank(&(done..file.text.len())) {
            parts.extend(line_marker.into_iter().chain([copy(done..file.text.len())]));
        }
        Ok(parts)
    }

    fn is_live(&mut self, import: &Span, before: Range<usize>) -> bool {
        let text = &import.file.text[before.clone()];
        let Some(comment_end) = comment_end(text) else { return false };
        // The game compares a place in `before` with a place in the file, so `//` works only
        // until the first import.
        if comment_end == Some(before.end) {
            return false;
        }
        let in_block = text.rfind("/*").is_some_and(|start| {
            let line = text[..start].rsplit('\n').next().unwrap_or_default();
            !line.contains("//") && !text[start..].contains("*/")
        });
        if (comment_end == Some(text.len()) || in_block) && !import.file.is_vanilla {
            let warning =
                Rule::CommentedImport.warning("the game expands this import despite the comment");
            self.warnings
                .push(warning.at(import.clone()).hint("delete the line, or remove its `#`"));
        }
        true
    }

    /// The parts of the imported file, or `None` if it is empty or was imported before.
    fn import(
        &mut self,
        import: &Captures,
        span: &Span,
        prefix: &str,
        chain: &Chain,
    ) -> Result<Option<Vec<Part>>> {
        let is_quoted = import.get(1).is_some();
        let name =
            format!("{prefix}{}", import.get(1).or(import.get(2)).map_or("", |it| it.as_str()));
        let path = match is_quoted {
            true => {
                Some(normalized(&format!("{}{name}", self.folder))).filter(|it| is_legal_path(it))
            }
            false => Id::parse(&name).map(|id| id.file("shaders/include/", "")),
        };
        let Some(path) = path else {
            // This matters only if the shader is compiled.
            let text = Some("#malformed_import\n".into());
            return Ok(Some(vec![Part { text, span: span.clone(), chain: chain.clone() }]));
        };
        if !self.seen.insert(path.clone()) {
            return Ok(None);
        }
        if chain.len() >= MAX_DEPTH {
            let message = format!("imports are nested more than {MAX_DEPTH} deep");
            return Err(Rule::Limit.error(message).at(span.clone()).into());
        }
        let Some(file) = self.sources.file(&path).transpose()? else {
            return Err(self.sources.missing_import(&name, &path, span.clone(), chain).into());
        };
        let chain: Chain = [span.clone()].into_iter().chain(chain.iter().cloned()).collect();
        let marker = |text: &str| Part {
            text: Some(text.into()),
            span: file.span(0..0),
            chain: chain.clone(),
        };
        if file.text.is_empty() {
            return Ok(Some(vec![marker("")]));
        }
        let inner_prefix =
            if is_quoted { &name[..name.rfind('/').map_or(0, |it| it + 1)] } else { "" };
        let mut parts = self.expand(&file, inner_prefix, &chain)?;
        if parts.is_empty() {
            return Err(
                blank(Span::of_file(&file.name), "this include holds only white space").into()
            );
        }
        if let Some((version, directive, number)) = version_in(&parts[0]) {
            if version > self.version.0 {
                self.version = (version, Some(file.span(number)));
            }
            replace_in_first(&mut parts, directive, marker("/**/"));
        }
        parts.push(marker("\n"));
        Ok(Some(parts))
    }
}

/// `None` unless only comments stand before a directive on its line, which `before` leads up to.
/// Otherwise, where the last `//` comment among them ends.
fn comment_end(before: &str) -> Option<Option<usize>> {
    let line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
    match line.trim().is_empty() {
        true => Some(None),
        false => Some(ONLY_COMMENTS.captures(before)?.get(1).map(|comment| comment.end())),
    }
}

/// The version that `part` declares, with the ranges of the directive and of its number.
fn version_in(part: &Part) -> Option<(u32, Range<usize>, Range<usize>)> {
    let text = part.text.is_none().then(|| &part.span.file.text[part.span.range.clone()])?;
    let found = VERSION.captures(text)?;
    let (directive, number) = (found.get_match().range(), found.get(1)?);
    let is_live = comment_end(&text[..directive.start])? != Some(directive.start);
    is_live.then_some((number.as_str().parse().ok()?, directive, number.range()))
}

/// Puts `with` in the place of `range` in the first part.
fn replace_in_first(parts: &mut Vec<Part>, range: Range<usize>, with: Part) {
    let (mut before, mut after) = (parts[0].clone(), parts[0].clone());
    before.span.range.end = before.span.range.start + range.start;
    after.span.range.start += range.end;
    parts.splice(..1, [before, with, after]);
}

fn normalized(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            // The game works on the path below the namespace, which `..` cannot leave.
            ".." if parts.len() > 2 && parts.last() != Some(&"..") => drop(parts.pop()),
            "." | "" => {}
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

fn blank(span: Span, message: &str) -> Diagnostic {
    Rule::BlankShader.error(message).at(span).hint("delete the file, or put a comment in it")
}
