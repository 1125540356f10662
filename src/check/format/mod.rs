//! A report as text for people, or for their tools.

mod common;
mod github;
mod human;
mod json;
mod sarif;

use super::Report;
use crate::Diagnostic;
use crate::diagnostic::{Severity, Span, counted, printable, shown};
use crate::game::Releases;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// With source lines, and with repeats folded.
    #[default]
    Human,
    /// One line for each finding, as compilers write them.
    Short,
    /// One JSON object.
    Json,
    /// Annotations for GitHub Actions.
    Github,
    /// SARIF 2.1.0, for code scanning.
    Sarif,
}

impl Report {
    /// `styled` adds ANSI colours to the human format.
    pub fn format(&self, format: Format, styled: bool) -> String {
        match format {
            Format::Human => human::findings(self, styled) + &self.summary(),
            Format::Short => human::lines(self) + &self.summary(),
            Format::Github => github::annotations(self) + &self.summary().replace("##[", "## ["),
            Format::Json => json::report(self),
            Format::Sarif => format!("{:#}", sarif::log(self)),
        }
    }

    /// The verdict, and what it was checked against.
    pub fn summary(&self) -> String {
        let verdict = if self.passes() { "ok" } else { "failed" };
        let errors = counted(self.count(Severity::Error), "error");
        let warnings = counted(self.count(Severity::Warning), "warning");
        let mut lines = vec![format!("{verdict}: {errors}, {warnings}")];
        if !self.checked.is_empty() {
            lines[0] += &format!(" in {}", counted(self.pipelines, "pipeline"));
        }
        if self.errors_elsewhere > 0 {
            let errors = counted(self.errors_elsewhere, "error");
            lines.push(format!("the rest of the pack has {errors}; check its folder to see more"));
        }
        let built_in = self.checked.iter().filter(|vanilla| vanilla.origin().is_none());
        let built_in: Releases = built_in.map(|vanilla| vanilla.release).collect();
        if !built_in.is_empty() {
            lines.push(format!("checked {built_in} against built-in interfaces"));
        }
        for vanilla in &self.checked {
            let release = vanilla.release;
            if let Some(jar) = vanilla.origin() {
                let jar = printable(&shown(jar));
                lines.push(format!("checked {release} against `{jar}`"));
            }
            if release.provisional {
                lines.push(format!("{release} is provisional: it is known only from pre-releases"));
            }
        }
        lines.join("\n")
    }

    /// Where a diagnostic is, or else the pack as a whole.
    fn place_of<'a>(&'a self, diagnostic: &'a Diagnostic) -> Option<&'a Span> {
        diagnostic.span.as_ref().or(self.home.as_ref())
    }
}
