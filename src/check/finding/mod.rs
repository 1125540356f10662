//! What was found, said once with every release and back end that it affects.

mod effect;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use crate::diagnostic::{Severity, quoted};
use crate::game::{Api, Format, RELEASES, Release};
use crate::pack::Vanilla;
use crate::{Diagnostic, Rule};
pub use effect::{Driver, Effect};

/// One release on one graphics API.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Target {
    format: Format,
    pub release: &'static str,
    pub api: Api,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub diagnostic: Diagnostic,
    /// What happens where.
    pub effects: BTreeMap<Effect, BTreeSet<Target>>,
    pub pipelines: BTreeSet<String>,
}

impl Finding {
    /// The diagnostic, with notes on where it applies and what the player would see.
    pub fn explained(&self) -> Diagnostic {
        let mut diagnostic = self.diagnostic.clone();
        if !self.pipelines.is_empty() {
            let plural = if self.pipelines.len() == 1 { "" } else { "s" };
            diagnostic
                .notes
                .push(format!("in the pipeline{plural} {}", quoted(&self.pipelines, 3)));
        }
        diagnostic.notes.extend(self.effects.iter().map(|(effect, targets)| {
            match describe(targets) {
                targets if targets.is_empty() => effect.to_string(),
                targets => format!("on {targets}: {effect}"),
            }
        }));
        diagnostic
    }
}

fn apis_of(release: &Release) -> Vec<Api> {
    release.loader.backends.iter().flat_map(|backend| backend.apis()).copied().collect()
}

/// Names the API only where a release's APIs differ.
fn describe(targets: &BTreeSet<Target>) -> String {
    let names = RELEASES.iter().filter_map(|release| {
        let hit: Vec<_> = targets.iter().filter(|target| target.release == release.name).collect();
        match hit[..] {
            [] => None,
            [only] if apis_of(release).len() > 1 => Some(format!("{release} with {}", only.api)),
            _ => Some(release.name.to_owned()),
        }
    });
    names.collect::<Vec<_>>().join(", ")
}

#[derive(Debug, Default)]
pub struct Report {
    /// Worst first, and then by file.
    pub findings: Vec<Finding>,
    /// Each release that was checked, with the files that stood beneath the packs.
    pub checked: Vec<Vanilla>,
    /// How many pipelines the packs touch, summed over the releases.
    pub pipelines: usize,
    known: HashMap<Cause, usize>,
}

/// What makes two diagnostics one finding.
type Cause = (Option<Rule>, Option<(String, Range<usize>)>, String);

impl Report {
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.diagnostic.severity == severity).count()
    }

    /// Whether the game loads the packs and reads the right values, on every back end.
    pub fn passes(&self) -> bool {
        self.count(Severity::Error) == 0
    }

    /// Records `diagnostic`, or widens the finding that has the same cause.
    pub fn add(
        &mut self,
        diagnostic: Diagnostic,
        effect: Effect,
        targets: &[Target],
        pipelines: &[String],
    ) {
        let place =
            diagnostic.span.as_ref().map(|span| (span.file.name.clone(), span.range.clone()));
        // Two compilers may word one mistake differently.
        let is_one_token = diagnostic.rule == Some(Rule::Compile)
            && place.as_ref().is_some_and(|it| !it.1.is_empty());
        let message = if is_one_token { String::new() } else { diagnostic.message.clone() };
        let index =
            *self.known.entry((diagnostic.rule, place, message)).or_insert(self.findings.len());
        let severity = diagnostic.severity;
        if index == self.findings.len() {
            self.findings.push(Finding {
                diagnostic,
                effects: BTreeMap::new(),
                pipelines: BTreeSet::new(),
            });
        }
        let finding = &mut self.findings[index];
        finding.diagnostic.severity = finding.diagnostic.severity.max(severity);
        finding.effects.entry(effect).or_default().extend(targets);
        finding.pipelines.extend(pipelines.iter().cloned());
    }

    pub(super) fn finish(&mut self, allowed: &[Rule]) {
        self.known.clear();
        self.findings.retain(|it| it.diagnostic.rule.is_none_or(|rule| !allowed.contains(&rule)));
        for finding in &mut self.findings {
            // Only the worst that happens to a player is worth telling.
            let mut told = BTreeSet::new();
            finding.effects.retain(|_, targets| {
                let was_empty = targets.is_empty();
                targets.retain(|target| told.insert(*target));
                was_empty || !targets.is_empty()
            });
        }
        self.findings.sort_by_cached_key(|Finding { diagnostic, .. }| {
            let place =
                diagnostic.span.as_ref().map(|span| (span.file.name.clone(), span.range.start));
            (std::cmp::Reverse(diagnostic.severity), place, diagnostic.message.clone())
        });
    }
}

/// Takes what is found in one release.
pub struct Log<'a> {
    pub report: &'a mut Report,
    pub release: &'static Release,
}

impl Log<'_> {
    /// Records something that holds on every back end.
    pub fn add(&mut self, diagnostic: Diagnostic, effect: Effect) {
        self.add_on(&apis_of(self.release), diagnostic, effect, &[]);
    }

    pub fn add_on(
        &mut self,
        apis: &[Api],
        diagnostic: Diagnostic,
        effect: Effect,
        pipelines: &[String],
    ) {
        let Release { name: release, resource_format: format, .. } = *self.release;
        let targets: Vec<_> = apis.iter().map(|&api| Target { format, release, api }).collect();
        self.report.add(diagnostic, effect, &targets, pipelines);
    }
}
