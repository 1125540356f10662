//! Tells from a check's findings whether a port would mend them.

use crate::Rule;
use crate::check::{Finding, Report};
use crate::diagnostic::Severity;
use crate::game::{Release, Releases};

/// The rules that a shader breaks by being written for an older release.
const SIGNS_OF_AGE: [Rule; 4] =
    [Rule::WrongDialect, Rule::LooseUniform, Rule::DuplicateUniform, Rule::StaleBlock];

/// The release to port a pack to, if `report` shows it failing only because it was written for an
/// older one.
pub fn cure(report: &Report) -> Option<&'static Release> {
    let is_error = |finding: &&Finding| finding.diagnostic.severity == Severity::Error;
    let errors: Vec<&Finding> = report.findings.iter().filter(is_error).collect();
    let targets = errors.iter().flat_map(|finding| finding.effects.values());
    let failing: Releases = targets.map(|targets| targets.releases()).collect();
    let first_failing = failing.oldest()?;

    let mut rules = errors.iter().filter_map(|finding| finding.diagnostic.rule);
    let is_old = rules.any(|rule| SIGNS_OF_AGE.contains(&rule));
    let passes_earlier = report.checked.iter().any(|vanilla| vanilla.release < first_failing);
    let is_about_shaders = errors.iter().any(|finding| !finding.pipelines.is_empty());
    if is_old || (passes_earlier && is_about_shaders) { failing.newest() } else { None }
}
