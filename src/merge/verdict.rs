//! Checks a pack that was made of others, and tells its own faults from theirs.

use std::collections::HashSet;

use crate::check::{Checker, Effect, Finding, Options};
use crate::diagnostic::Severity;
use crate::game::{Api, Releases};
use crate::pack::Pack;
use crate::{Diagnostic, Rule};

#[derive(Default)]
pub struct Verdict {
    /// The errors that come of putting the packs together.
    pub new: Vec<Diagnostic>,
    /// The errors that one of them has by itself, and for which no player's game would load it.
    pub refusals: Vec<Diagnostic>,
    /// The releases that `refusals` hold on.
    pub refused_on: Releases,
    /// One for each of them that has lesser errors by itself.
    pub warnings: Vec<Diagnostic>,
}

pub fn of(result: &Pack, sources: &[Pack], options: &Options) -> Verdict {
    let mut options = options.clone();
    options.allowed.push(Rule::Preview);
    let mut checker = Checker::default();
    let mut errors_in = |pack: &Pack, options: &Options| {
        let mut findings = checker.check(std::slice::from_ref(pack), options).findings;
        findings.retain(|finding| finding.diagnostic.severity == Severity::Error);
        findings
    };
    let gist = |finding: &Finding| (finding.diagnostic.rule, finding.diagnostic.message.clone());
    let mut verdict = Verdict::default();
    let found = errors_in(result, &options);
    if found.is_empty() {
        return verdict;
    }
    if found.iter().all(|finding| !releases_of(finding).is_empty()) {
        options.releases = found.iter().map(releases_of).collect();
    }
    let known: Vec<HashSet<_>> = sources
        .iter()
        .map(|source| errors_in(source, &options).iter().map(gist).collect())
        .collect();
    let mut new = Vec::new();
    let mut lesser = vec![Vec::new(); sources.len()];
    for finding in found {
        let diagnostic = finding.explained();
        let Some(source) = known.iter().position(|known| known.contains(&gist(&finding))) else {
            new.push(finding);
            continue;
        };
        let diagnostic =
            diagnostic.note(format!("`{}` has this error even by itself", sources[source].name()));
        let refused_on = refused_on(&finding);
        if refused_on.is_empty() {
            lesser[source].push(diagnostic);
        } else {
            verdict.refused_on |= refused_on;
            verdict
                .refusals
                .push(diagnostic.hint("fix it, or leave those releases out with `--game`"));
        }
    }
    // Where the reload fails anyway, more errors are only its echo.
    for finding in new {
        let releases = releases_of(&finding);
        if releases.is_empty() || !(releases - verdict.refused_on).is_empty() {
            verdict.new.push(
                finding.explained().note("this error appears only when the packs are put together"),
            );
        }
    }
    for (source, errors) in sources.iter().zip(lesser) {
        let Some(first) = errors.first() else { continue };
        let place = first.span.as_ref().map(|span| format!("{span}: ")).unwrap_or_default();
        let message = format!("`{}` has errors of its own, which the result keeps", source.name());
        let warning = Diagnostic::warning(message)
            .note(format!("1 of {}: {place}{}", errors.len(), first.message))
            .hint("run `skywright check` on that pack to see them");
        verdict.warnings.push(warning);
    }
    verdict
}

/// Empty for a finding that holds whatever the release.
fn releases_of(finding: &Finding) -> Releases {
    finding.effects.values().map(|targets| targets.releases()).collect()
}

/// The releases on which the pack fails for everyone. Those that have Vulkan have OpenGL too.
fn refused_on(finding: &Finding) -> Releases {
    let mut releases = Releases::default();
    for (effect, targets) in &finding.effects {
        if matches!(effect, Effect::Unlisted | Effect::PacksOff | Effect::Crash) {
            releases |= if targets.is_empty() { Releases::all() } else { targets.on(Api::OpenGl) };
        }
    }
    releases
}
