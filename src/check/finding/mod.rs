//! What was found, said once with every release and graphics API that it affects.

mod effect;
mod targets;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use crate::diagnostic::{Severity, Span, quoted};
use crate::game::{Api, Release, Releases, Stage};
use crate::pack::Vanilla;
use crate::{Diagnostic, Rule};
pub use effect::{Driver, Effect};
pub use targets::Targets;

#[derive(Clone, Debug)]
pub struct Finding {
    pub diagnostic: Diagnostic,
    /// What happens to whom. No targets stand for a fault that comes before the choice of a release.
    pub effects: BTreeMap<Effect, Targets>,
    pub pipelines: BTreeSet<String>,
}

impl Finding {
    /// The diagnostic, with notes on where it applies and what the player would see.
    pub fn explained(&self) -> Diagnostic {
        let mut diagnostic = self.diagnostic.clone();
        if !self.pipelines.is_empty() {
            let plural = if self.pipelines.len() == 1 { "" } else { "s" };
            let names = quoted(&self.pipelines, 3);
            diagnostic.notes.push(format!("in the pipeline{plural} {names}"));
        }
        diagnostic.notes.extend(self.outcomes());
        diagnostic
    }

    /// A sentence for each thing that some players would see, the worst first.
    pub fn outcomes(&self) -> impl Iterator<Item = String> {
        self.effects.iter().map(|(effect, targets)| {
            if targets.is_empty() { effect.to_string() } else { format!("on {targets}: {effect}") }
        })
    }

    /// Whether the game refuses the pack for this, or we cannot tell that it does not.
    fn is_refusal(&self) -> bool {
        let leaves_unchecked = matches!(self.diagnostic.rule, Some(Rule::Limit | Rule::NoRelease));
        self.diagnostic.severity == Severity::Error
            && (leaves_unchecked || self.effects.keys().any(|effect| effect.is_refusal()))
    }

    /// Only the worst that happens to a player is worth telling.
    fn keep_worst_effects(&mut self) {
        let mut told = Targets::default();
        self.effects.retain(|_, targets| {
            let is_left = leave_out(targets, told);
            told = told | *targets;
            is_left
        });
    }

    fn concerns(&self, file: &str) -> bool {
        let Diagnostic { span, trace, labels, .. } = &self.diagnostic;
        let mut spans = span.iter().chain(trace).chain(labels.iter().map(|label| &label.span));
        spans.any(|span| without_stage(&span.file.name) == without_stage(file))
    }
}

/// Takes `others` out of `targets`, and tells whether they still concern anyone. Those that were
/// empty from the start concern everyone.
fn leave_out(targets: &mut Targets, others: Targets) -> bool {
    let was_empty = targets.is_empty();
    *targets = *targets - others;
    was_empty || !targets.is_empty()
}

/// What is wrong between two stages may be blamed on either.
fn without_stage(name: &str) -> &str {
    Stage::BOTH.iter().find_map(|stage| name.strip_suffix(stage.extension())).unwrap_or(name)
}

#[derive(Debug, Default)]
pub struct Report {
    /// Worst first, and then by file.
    pub findings: Vec<Finding>,
    /// Each release that was checked, with the files that stood beneath the packs.
    pub checked: Vec<Vanilla>,
    /// How many pipelines the packs touch, summed over the releases.
    pub pipelines: usize,
    /// How many errors [`Self::narrow_to`] has left out.
    pub errors_elsewhere: usize,
    /// The top pack's `pack.mcmeta`, for the formats that need a place for every finding.
    pub(super) home: Option<Span>,
    known: HashMap<Cause, usize>,
}

/// What makes two diagnostics one finding.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Cause {
    rule: Option<Rule>,
    place: Option<(String, Range<usize>)>,
    message: String,
}

impl Cause {
    fn of(diagnostic: &Diagnostic) -> Self {
        let Diagnostic { rule, span, message, .. } = diagnostic;
        // Two compilers may word one mistake differently.
        let is_one_token = *rule == Some(Rule::Compile)
            && span.as_ref().is_some_and(|span| !span.range.is_empty());
        Self {
            rule: *rule,
            place: span.as_ref().map(|span| (span.file.name.clone(), span.range.clone())),
            message: if is_one_token { String::new() } else { message.clone() },
        }
    }
}

impl Report {
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.diagnostic.severity == severity).count()
    }

    /// Whether the game loads the packs and reads the right values, on every back end.
    pub fn passes(&self) -> bool {
        self.count(Severity::Error) == 0
    }

    /// Records `diagnostic`, or widens the finding that has the same cause.
    pub fn add(&mut self, diagnostic: Diagnostic, effect: Effect, targets: impl Into<Targets>) {
        let effects = BTreeMap::from([(effect, targets.into())]);
        self.insert(Finding { diagnostic, effects, pipelines: BTreeSet::new() });
    }

    /// Takes over all that `other` holds.
    pub fn absorb(&mut self, other: Self) {
        other.findings.into_iter().for_each(|finding| self.insert(finding));
        self.checked.extend(other.checked);
        self.pipelines += other.pipelines;
    }

    fn insert(&mut self, new: Finding) {
        let index = *self.known.entry(Cause::of(&new.diagnostic)).or_insert(self.findings.len());
        let Some(finding) = self.findings.get_mut(index) else { return self.findings.push(new) };
        finding.diagnostic.severity = finding.diagnostic.severity.max(new.diagnostic.severity);
        for (effect, more) in new.effects {
            let targets = finding.effects.entry(effect).or_default();
            *targets = *targets | more;
        }
        finding.pipelines.extend(new.pipelines);
    }

    /// Keeps what concerns the file called `name`, or the other stage beside it.
    pub fn narrow_to(&mut self, name: &str) {
        let errors = self.count(Severity::Error);
        self.findings.retain(|finding| finding.concerns(name));
        self.errors_elsewhere += errors - self.count(Severity::Error);
    }

    /// Keeps what concerns the players who use `api`.
    pub(super) fn narrow_to_api(&mut self, api: Api) {
        let others = Targets::from(Releases::all()) - Targets::new(Releases::all(), &[api]);
        self.findings.retain_mut(|finding| {
            finding.effects.retain(|_, targets| leave_out(targets, others));
            !finding.effects.is_empty()
        });
    }

    /// Makes an error of each warning.
    pub fn deny_warnings(&mut self) {
        for Finding { diagnostic, .. } in &mut self.findings {
            if diagnostic.severity == Severity::Warning {
                diagnostic.severity = Severity::Error;
            }
        }
    }

    pub(super) fn finish(&mut self, allowed: &[Rule]) {
        self.known.clear();
        self.findings.retain_mut(|finding| {
            finding.keep_worst_effects();
            if !finding.diagnostic.rule.is_some_and(|rule| allowed.contains(&rule)) {
                return true;
            }
            let note =
                "this rule is allowed, but what may keep the pack from loading is never hidden";
            finding.diagnostic.notes.push(note.into());
            finding.is_refusal()
        });
        self.findings.sort_by_cached_key(|Finding { diagnostic, .. }| {
            let place =
                diagnostic.span.as_ref().map(|span| (span.file.name.clone(), span.range.start));
            (Reverse(diagnostic.severity), place, diagnostic.message.clone())
        });
    }
}

/// Takes what is found in one release.
pub struct Log<'a> {
    pub report: &'a mut Report,
    pub release: &'static Release,
}

impl Log<'_> {
    /// Records something that holds on every API.
    pub fn add(&mut self, diagnostic: Diagnostic, effect: Effect) {
        self.add_on(&Api::BOTH, diagnostic, effect, &[]);
    }

    pub fn add_on(
        &mut self,
        apis: &[Api],
        diagnostic: Diagnostic,
        effect: Effect,
        pipelines: &[String],
    ) {
        let effects = BTreeMap::from([(effect, Targets::new(self.release.into(), apis))]);
        let pipelines = pipelines.iter().cloned().collect();
        self.report.insert(Finding { diagnostic, effects, pipelines });
    }
}
