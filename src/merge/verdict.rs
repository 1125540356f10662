//! Checks a pack that was made of others, and tells its own faults from theirs.

use std::collections::HashSet;

use super::name_of;
use crate::check::{Effect, Finding, Options, check};
use crate::diagnostic::Severity;
use crate::game::Api;
use crate::pack::Pack;
use crate::{Diagnostic, Rule};

#[derive(Default)]
pub struct Verdict {
    /// Each is a reason not to write the pack.
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

/// An error that one of `sources` has by itself is let through, unless no player could load the pack.
pub fn of(result: &Pack, sources: &[Pack], options: &Options) -> Verdict {
    let mut options = options.clone();
    options.allowed.push(Rule::Preview);
    let errors_in = |pack: &Pack| {
        let mut findings = check(std::slice::from_ref(pack), &options).findings;
        findings.retain(|finding| finding.diagnostic.severity == Severity::Error);
        findings
    };
    let gist = |finding: &Finding| (finding.diagnostic.rule, finding.diagnostic.message.clone());
    let mut verdict = Verdict::default();
    let found = errors_in(result);
    if found.is_empty() {
        return verdict;
    }
    let known: Vec<HashSet<_>> =
        sources.iter().map(|source| errors_in(source).iter().map(gist).collect()).collect();
    for finding in found {
        let diagnostic = finding.explained();
        let Some(source) = known.iter().position(|known| known.contains(&gist(&finding))) else {
            verdict.errors.push(diagnostic.note("this comes of putting the packs together"));
            continue;
        };
        let diagnostic =
            diagnostic.note(format!("`{}` has this fault by itself", name_of(&sources[source])));
        let is_fatal = finding.effects.iter().any(|(effect, targets)| {
            matches!(effect, Effect::Unlisted | Effect::PacksOff | Effect::Crash)
                && (targets.is_empty() || !targets.on(Api::OpenGl).is_empty())
        });
        if is_fatal {
            verdict
                .errors
                .push(diagnostic.hint("mend it, or leave those releases out with `--game`"));
        } else {
            verdict.warnings.push(diagnostic.with_severity(Severity::Warning));
        }
    }
    verdict
}
