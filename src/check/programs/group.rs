//! Checks the programs that share two stage files, in all their variants.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::cache::Cache;
use super::variants::Variants;
use super::{guards, judge, preview};
use crate::check::catalog::Program;
use crate::check::pipelines::draws_the_sky;
use crate::check::{Effect, Options};
use crate::diagnostic::{Severity, SourceFile};
use crate::game::Api;
use crate::glsl::{Explainer, Sources, Unit};
use crate::{Diagnostic, Rule};

/// Programs that name the same two files.
pub type Group<'a> = Vec<&'a Program>;

/// What a group comes to.
#[derive(Default)]
pub struct Outcome<'a> {
    pub findings: Vec<Entry<'a>>,
    /// The names of the pipelines that a pack has a part in.
    pub pipelines: HashSet<String>,
    /// The files that they draw on, by name.
    pub files: HashMap<String, Arc<SourceFile>>,
}

pub struct Entry<'a> {
    pub diagnostic: Diagnostic,
    pub effect: Effect,
    pub apis: &'static [Api],
    pub pipelines: &'a [String],
}

/// What the groups of one release are checked with.
pub struct GroupChecker<'a> {
    pub sources: &'a Sources<'a>,
    pub cache: &'a Cache,
    pub options: &'a Options,
    pub explainer: Explainer<'a>,
}

impl GroupChecker<'_> {
    /// One outcome for each of `groups`, which go to the compiler together.
    pub fn check_all<'a>(&self, groups: &[Group<'a>]) -> Vec<Outcome<'a>> {
        let read: Vec<Vec<Variants>> = groups.iter().map(|group| self.read(group)).collect();
        let mut units: Vec<&Unit> = read.iter().flatten().flat_map(Variants::whole_units).collect();
        units.sort_by_key(|unit| (unit.backend, unit.version));
        // Each group then finds its verdicts in the cache.
        self.cache.verdicts(&units);
        groups.iter().zip(&read).map(|(group, read)| self.check(group, read)).collect()
    }

    pub fn is_previewed(&self, program: &Program) -> bool {
        !self.options.allowed.contains(&Rule::Preview)
            && draws_the_sky(self.sources.stack.release, &program.pipeline)
    }

    /// The variants of `group` on each back end.
    fn read<'a>(&self, group: &Group<'a>) -> Vec<Variants<'a>> {
        let backends = self.options.backends(self.sources.stack.release);
        let backends = backends.filter(|_| !self.options.is_cancelled());
        backends.map(|backend| Variants::of(self.sources, group, backend)).collect()
    }

    fn check<'a>(&self, group: &Group<'a>, read: &[Variants<'a>]) -> Outcome<'a> {
        let mut outcome = Outcome::default();
        for variants in read {
            self.judge(variants, &mut outcome);
        }
        if outcome.findings.iter().any(|entry| entry.diagnostic.severity == Severity::Error) {
            return outcome;
        }
        for &program in group.iter().filter(|program| self.is_previewed(program)) {
            let mut variants = read.iter().flat_map(|variants| &variants.variants);
            if variants.any(|variant| std::ptr::eq(variant.program, program))
                && let Some(diagnostic) =
                    preview::check(self.sources, &program.pipeline, self.cache)
            {
                let (effect, apis) = (Effect::None, &Api::BOTH);
                outcome.findings.push(Entry { diagnostic, effect, apis, pipelines: &[] });
            }
        }
        outcome
    }

    fn judge<'a>(&self, variants: &Variants<'a>, outcome: &mut Outcome<'a>) {
        let release = self.sources.stack.release;
        let mut judged = judge::all(variants, release, self.cache, &self.explainer);
        guards::add(variants, &mut judged);
        for (variant, judged) in variants.variants.iter().zip(judged) {
            let pipelines = &variant.program.pipeline.names;
            outcome.pipelines.extend(pipelines.iter().cloned());
            outcome.findings.extend(judged.found.into_iter().map(|found| Entry {
                diagnostic: found.diagnostic,
                effect: found.effect,
                apis: found.apis,
                pipelines,
            }));
        }
        let units = variants.readings.iter().flat_map(|reading| reading.units());
        for file in units.flat_map(Unit::files) {
            if !outcome.files.contains_key(&file.name) {
                outcome.files.insert(file.name.clone(), file.clone());
            }
        }
    }
}
