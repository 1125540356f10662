//! Edits that add or take away whole lines, and keep the layout around them.

use super::Rewrite;
use crate::glsl::model::{DirectiveKind, Tokens};

const BLANKS: [char; 2] = [' ', '\t'];

impl<'a> Rewrite<'a> {
    /// Removes `tokens`, and their line too if nothing else is on it.
    pub fn remove(&mut self, tokens: Tokens) {
        let text = self.model.text();
        let bytes = self.model.bytes(tokens.clone());
        let rest = text[bytes.end..].trim_start_matches(BLANKS);
        let next_line = rest.strip_prefix("\r\n").or(rest.strip_prefix('\n'));
        let next_line = next_line.or(rest.is_empty().then_some(rest));
        let start = text[..bytes.start].trim_end_matches(BLANKS).len();
        let removed = match next_line {
            Some(next_line) if self.indent(tokens.start).is_some() => {
                start..text.len() - next_line.len()
            }
            Some(_) => start..bytes.end,
            None => bytes.start..text.len() - rest.len(),
        };
        self.change(removed, "");
    }

    /// The blanks before `token`, if it is the first thing on its line.
    fn indent(&self, token: usize) -> Option<&'a str> {
        let before = &self.model.text()[..self.model.bytes(token..token).start];
        let line_start = before.trim_end_matches(BLANKS);
        let is_first = line_start.ends_with(['\n', '\r']) || matches!(line_start, "" | "\u{feff}");
        is_first.then(|| &before[line_start.len()..])
    }

    /// Puts `lines` above `token`, indented as it is. A directive among them starts its line.
    pub fn insert_above(&mut self, token: usize, lines: &str) {
        let start = self.model.bytes(token..token).start;
        match self.indent(token) {
            Some(indent) => {
                let line_start = start - indent.len();
                self.change(line_start..line_start, indented(lines, indent));
            }
            None => self.change(start..start, format!("\n{}", indented(lines, ""))),
        }
    }

    /// Puts `lines` below `tokens`, after any comment that ends their line, indented as they are.
    pub fn insert_below(&mut self, tokens: Tokens, lines: &str) {
        let lines = indented(lines, self.indent(tokens.start).unwrap_or_default());
        let end = self.model.bytes(tokens.clone()).end;
        let place = match line_end(self.model.gap_before(tokens.end)) {
            Some(length) => end + length,
            None if tokens.end == self.model.tokens().end => {
                let end = self.model.text().len();
                return self.insert_trailing(end, format!("\n{}", lines.trim_end()));
            }
            None => return self.insert_trailing(end, format!("\n{lines}")),
        };
        self.insert_trailing(place, lines);
    }

    /// Puts `lines` at the end, after an empty line.
    pub fn append(&mut self, lines: &str) {
        let text = self.model.text();
        let gap = if text.ends_with('\n') { "\n" } else { "\n\n" };
        self.change(text.len()..text.len(), format!("{gap}{}", indented(lines, "")));
    }

    /// Puts `tokens` between `opener`, such as `#ifdef A`, and `#endif`.
    pub fn guard(&mut self, tokens: Tokens, opener: &str) {
        self.insert_above(tokens.start, opener);
        self.insert_below(tokens, "#endif");
    }

    /// Puts `lines` right after `#version`, or at the top of a file that has none.
    pub fn insert_after_version(&mut self, lines: &str) {
        match self.model.directives_of(DirectiveKind::Version).next() {
            Some(version) => self.insert_below(version.tokens.clone(), lines),
            None => self.insert_at_start(lines),
        }
    }

    /// Puts `lines` before all else, comments included.
    pub fn insert_at_start(&mut self, lines: &str) {
        let start = if self.model.text().starts_with('\u{feff}') { 3 } else { 0 };
        self.change(start..start, indented(lines, ""));
    }

    /// Puts `lines` after the directives that the text starts with, outside any `#if`.
    pub fn insert_after_imports(&mut self, lines: &str) {
        let model = self.model;
        let first_code = model.first_code();
        let leading = model.directives.iter().take_while(|line| line.tokens.start < first_code);
        match leading.filter(|line| !model.is_conditional(line.tokens.end)).last() {
            Some(last) => self.insert_below(last.tokens.clone(), &format!("\n{lines}")),
            None => self.insert_at_start(lines),
        }
    }

    /// The whole lines that `changes` touch, each run of them with its text as they would make it.
    /// It edits nothing: it is for offering both forms under an `#if`.
    pub fn variants(&self, mut changes: Vec<(Tokens, String)>) -> Vec<(Tokens, String)> {
        changes.sort_by_key(|(tokens, _)| tokens.start);
        let mut runs: Vec<(Tokens, Rewrite)> = Vec::new();
        for (tokens, text) in changes {
            let lines = self.lines_of(tokens.clone());
            if runs.last().is_none_or(|(last, _)| last.end <= lines.start) {
                runs.push((lines.clone(), Rewrite::new(self.model)));
            }
            if let Some((last, variant)) = runs.last_mut() {
                last.end = last.end.max(lines.end);
                variant.replace(tokens, text);
            }
        }
        let finish = |(lines, variant): (Tokens, Rewrite)| {
            (lines.clone(), variant.finish_part(self.model.bytes(lines)))
        };
        runs.into_iter().map(finish).collect()
    }

    /// `tokens` and all that shares a line, or a directive, with them.
    fn lines_of(&self, tokens: Tokens) -> Tokens {
        let model = self.model;
        match model.directive_at(tokens.start) {
            Some(directive) => directive.tokens.clone(),
            None => {
                let [first, last] = [tokens.start, tokens.end - 1].map(|token| model.line(token));
                model.token_on_line(first)..model.token_on_line(last + 1)
            }
        }
    }

    /// Puts `lines` where imports and declarations can go: after `#version` and each `#extension`,
    /// outside any `#if`, and before the first import or code.
    pub fn insert_at_top(&mut self, lines: &str) {
        let model = self.model;
        let first_code = model.first_code();
        let leading = model.directives.iter().take_while(|line| line.tokens.start < first_code);
        let (mut heading_end, mut is_heading) = (None, false);
        for directive in leading {
            is_heading |=
                matches!(directive.kind, DirectiveKind::Version | DirectiveKind::Extension);
            if is_heading && !model.is_conditional(directive.tokens.end) {
                (heading_end, is_heading) = (Some(directive.tokens.clone()), false);
            }
        }
        let Some(heading) = heading_end else { return self.insert_after_version(lines) };
        let next = model.directive_at(heading.end);
        if next.is_some_and(|next| next.kind == DirectiveKind::Import) {
            self.insert_above(heading.end, lines);
        } else {
            self.insert_below(heading, &format!("\n{lines}"));
        }
    }
}

/// The length of `gap` through its first line break that is outside a block comment.
fn line_end(gap: &str) -> Option<usize> {
    let mut rest = gap.trim_start_matches(BLANKS);
    while let Some(comment) = rest.strip_prefix("/*") {
        rest = comment.split_once("*/")?.1.trim_start_matches(BLANKS);
    }
    Some(gap.len() - rest.len() + rest.find('\n')? + 1)
}

fn indented(lines: &str, indent: &str) -> String {
    let indent_of = |line: &str| if line.is_empty() { "" } else { indent };
    lines.lines().flat_map(|line| [indent_of(line), line, "\n"]).collect()
}
