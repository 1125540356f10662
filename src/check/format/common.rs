//! What the formats all say of a finding.

use crate::Diagnostic;
use crate::diagnostic::{Severity, Span};

pub fn rule(diagnostic: &Diagnostic) -> &'static str {
    diagnostic.rule.map_or("input", |rule| rule.name())
}

pub fn level(diagnostic: &Diagnostic) -> &'static str {
    match diagnostic.severity {
        Severity::Note => "note",
        Severity::Warning => "warning",
        Severity::Error => "error",
    }
}

/// Counted from 1, in characters. The end is just past the last of them.
pub struct Region {
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
}

impl Region {
    /// `None` if the span is a file as a whole.
    pub fn of(span: &Span) -> Option<Self> {
        let (line, column) = span.position_of(span.range.start);
        let (end_line, end_column) = span.position_of(span.range.end);
        (!span.file.text.is_empty()).then_some(Self { line, column, end_line, end_column })
    }
}

/// As a path within a repository.
pub fn relative(span: &Span) -> String {
    span.file.name.replace('\\', "/").trim_start_matches("./").to_owned()
}
