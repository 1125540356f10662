//! Findings as the workflow commands of GitHub Actions.

use super::common::{Region, level, relative, rule};
use crate::Diagnostic;
use crate::check::Report;
use crate::diagnostic::printable;

pub fn annotations(report: &Report) -> String {
    report.findings.iter().map(|finding| annotation(&finding.explained())).collect()
}

fn annotation(diagnostic: &Diagnostic) -> String {
    let escape = |text: &str| text.replace('%', "%25").replace('\n', "%0A");
    let property = |text: &str| escape(&printable(text)).replace(':', "%3A").replace(',', "%2C");
    let mut properties = vec![format!("title={}", rule(diagnostic))];
    if let Some(span) = &diagnostic.span {
        properties.push(format!("file={}", property(&relative(span))));
        if let Some(Region { line, column, .. }) = Region::of(span) {
            properties.push(format!("line={line},col={column}"));
        }
    }
    let command = level(diagnostic).replace("note", "notice");
    format!("::{command} {}::{}\n", properties.join(","), escape(&diagnostic.full_text()))
}
