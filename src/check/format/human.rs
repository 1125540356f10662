//! Findings for people to read.

use std::collections::HashMap;

use super::common::{level, rule};
use crate::Diagnostic;
use crate::check::{Finding, Report};
use crate::diagnostic::{Span, counted, printable};

/// How many different findings of one rule are shown with their source.
const SHOWN_OF_A_RULE: usize = 8;
/// How many places are named for what is folded away.
const NAMED_PLACES: usize = 3;

/// Each finding with its source. Those that say the same are shown once, and past a few of one rule
/// the rest are only counted.
pub fn findings(report: &Report, styled: bool) -> String {
    let mut shown: Vec<Shown> = Vec::new();
    let (mut by_message, mut by_rule) = (HashMap::new(), HashMap::new());
    for finding in &report.findings {
        let Diagnostic { severity, rule, message, .. } = &finding.diagnostic;
        let key = (severity, rule, message, &finding.effects);
        let of_rule: &mut Vec<usize> = by_rule.entry((severity, rule)).or_default();
        if let Some(&index) = by_message.get(&key) {
            let Shown { first, repeats, .. } = &mut shown[index];
            first.pipelines.extend(finding.pipelines.iter().cloned());
            repeats.push(finding);
        } else if of_rule.len() == SHOWN_OF_A_RULE {
            shown[of_rule[SHOWN_OF_A_RULE - 1]].others.push(finding);
        } else {
            by_message.insert(key, shown.len());
            of_rule.push(shown.len());
            shown.push(Shown { first: finding.clone(), repeats: Vec::new(), others: Vec::new() });
        }
    }
    shown.iter().flat_map(Shown::diagnostics).map(|shown| shown.render(styled) + "\n\n").collect()
}

struct Shown<'a> {
    first: Finding,
    /// The findings that say the same of another place.
    repeats: Vec<&'a Finding>,
    /// The findings of its rule that there is no room for.
    others: Vec<&'a Finding>,
}

impl Shown<'_> {
    fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut first = self.first.explained();
        if !self.repeats.is_empty() {
            first.notes.push(format!("the same {}", places(&self.repeats)));
        }
        if self.others.is_empty() {
            return vec![first];
        }
        let more = counted(self.others.len(), "more finding");
        let rest = Diagnostic {
            rule: first.rule,
            ..Diagnostic::new(first.severity, format!("{more} of this rule"))
        };
        vec![first, rest.note(places(&self.others)).hint("`--format short` lists every finding")]
    }
}

fn places(findings: &[&Finding]) -> String {
    let spans = findings.iter().filter_map(|finding| finding.diagnostic.span.as_ref());
    let named: Vec<String> = spans.take(NAMED_PLACES).map(short_place).collect();
    match findings.len() - named.len() {
        rest if named.is_empty() => format!("in {}", counted(rest, "more place")),
        0 => format!("at {}", named.join(", ")),
        rest => format!("at {} and in {}", named.join(", "), counted(rest, "more place")),
    }
}

fn short_place(span: &Span) -> String {
    if span.file.text.is_empty() {
        return span.file.short_name().into();
    }
    format!("{}:{}", span.file.short_name(), span.position_of(span.range.start).0)
}

/// A line for each finding, in the form that editors know from C compilers.
pub fn lines(report: &Report) -> String {
    let line = |finding: &Finding| {
        let diagnostic = &finding.diagnostic;
        let place = report.place_of(diagnostic).map(|span| format!("{span}: ")).unwrap_or_default();
        let outcomes = finding.outcomes().collect::<Vec<_>>().join("; ");
        let (level, message, rule) = (level(diagnostic), &diagnostic.message, rule(diagnostic));
        printable(&format!("{place}{level}: {message} ({outcomes}) [{rule}]")) + "\n"
    };
    report.findings.iter().map(line).collect()
}
