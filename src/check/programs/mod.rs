//! Compiles every pipeline that a pack touches, in every variant, and has the rules look at each.

mod cache;
mod guards;
mod inputs;
mod judge;
mod preview;
mod variants;

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;

pub use cache::Cache;
pub use inputs::{CompilerInput, compiler_inputs};

use super::catalog::{self, Program, Untouched};
use super::pipelines::{draws_the_sky, stage_paths};
use super::{Effect, Log, Options, files};
use crate::diagnostic::Severity;
use crate::game::{Api, Dialect, Pipeline, Stage};
use crate::glsl::{Explainer, Sources, Unit};
use crate::{Diagnostic, Rule};
use variants::Variants;

/// So many findings of one release's import pass are kept, the errors first.
const MAX_IMPORT_FINDINGS: usize = 1_000;
/// So many pairs of stage files go to the compiler together, which keeps all its threads busy.
const GROUPS_AT_ONCE: usize = 6;

/// What the programs that share two stage files come to.
#[derive(Default)]
struct Outcome<'a> {
    findings: Vec<Entry<'a>>,
    touched: Vec<&'a Program>,
    /// The names of the files that they draw on.
    files: HashSet<String>,
}

struct Entry<'a> {
    diagnostic: Diagnostic,
    effect: Effect,
    apis: &'static [Api],
    pipelines: &'a [String],
}

pub fn check(sources: &Sources, cache: &Cache, options: &Options, log: &mut Log) {
    let programs = catalog::programs(sources.stack, &Untouched::of(sources), log);
    let mut groups = groups(sources, &programs);
    let is_previewed = |program: &&Program| is_previewed(sources, program, options);
    if groups.iter().flatten().any(is_previewed) {
        preview::warm_up(log.release);
        // Those have more to do afterwards.
        groups.sort_by_key(|group| !group.iter().any(is_previewed));
    }
    let paths = programs.iter().flat_map(|program| stage_paths(&program.pipeline));
    let mut used: HashSet<String> = paths.collect();
    check_imports(sources, &used, log);

    let explainer = Explainer::new(sources);
    let check = |groups| check_groups(sources, groups, cache, &explainer, options);
    let outcomes: Vec<Outcome> =
        groups.par_chunks(GROUPS_AT_ONCE).with_max_len(1).flat_map_iter(check).collect();
    let mut touched = HashSet::new();
    for outcome in outcomes {
        touched.extend(outcome.touched.iter().flat_map(|program| program.pipeline.names.iter()));
        used.extend(outcome.files);
        for Entry { diagnostic, effect, apis, pipelines } in outcome.findings {
            log.add_on(apis, diagnostic, effect, pipelines);
        }
    }
    log.report.pipelines += touched.len();
    files::check_unused(sources, &used, log);
}

/// The programs that a pack may have a part in, by the two files that they name.
fn groups<'a>(sources: &Sources, programs: &'a [Program]) -> Vec<Vec<&'a Program>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for program in programs {
        let Pipeline { vertex, fragment, .. } = &*program.pipeline;
        groups.entry([vertex, fragment]).or_default().push(program);
    }
    let may_be_touched = |group: &Vec<&Program>| {
        let paths = stage_paths(&group[0].pipeline);
        group.iter().any(|program| program.definition.is_some())
            || paths.iter().any(|path| sources.may_be_touched(path))
    };
    groups.into_values().filter(may_be_touched).collect()
}

/// From 1.21.2 the game expands every stage file before it compiles any. Before that it expands
/// those that are `named`, whose errors come with their programs.
fn check_imports(sources: &Sources, named: &HashSet<String>, log: &mut Log) {
    let loader = log.release.loader;
    if loader.dialect != Dialect::MojImport {
        return;
    }
    let expands_all = loader.imports.expand_unused_files;
    let is_expanded =
        |path: &&str| Stage::of_path(path).is_some() && (expands_all || named.contains(*path));
    let paths = sources.paths().filter(is_expanded).filter(|path| sources.may_be_touched(path));
    let mut findings: Vec<_> = paths.flat_map(|path| sources.import_findings(path)).collect();
    findings.retain(|finding| expands_all || finding.severity != Severity::Error);
    findings.sort_by_key(|finding| finding.severity != Severity::Error);
    for finding in findings.into_iter().take(MAX_IMPORT_FINDINGS) {
        let effect = match (finding.severity, finding.rule) {
            (_, Some(Rule::Limit)) | (Severity::Warning, Some(Rule::LongComment)) => {
                Effect::SomeDevices
            }
            (Severity::Error, _) => Effect::PacksOff,
            _ => Effect::None,
        };
        log.add(finding, effect);
    }
}

fn check_groups<'a>(
    sources: &Sources,
    groups: &[Vec<&'a Program>],
    cache: &Cache,
    explainer: &Explainer,
    options: &Options,
) -> Vec<Outcome<'a>> {
    let backends = || options.backends(sources.stack.release).filter(|_| !options.is_cancelled());
    let read = |group: &Vec<&'a Program>| {
        backends().map(|backend| Variants::of(sources, group, backend)).collect()
    };
    let read: Vec<Vec<Variants>> = groups.iter().map(read).collect();
    let mut units: Vec<&Unit> = read.iter().flatten().flat_map(Variants::whole_units).collect();
    units.sort_by_key(|unit| (unit.backend, unit.version));
    // Each group then finds its verdicts in the cache.
    cache.verdicts(&units);
    let check = |(group, read): (&Vec<_>, &Vec<_>)| {
        check_group(sources, group, read, cache, explainer, options)
    };
    groups.iter().zip(&read).map(check).collect()
}

/// `read` holds the variants of `group` on each back end.
fn check_group<'a>(
    sources: &Sources,
    group: &[&'a Program],
    read: &[Variants<'a>],
    cache: &Cache,
    explainer: &Explainer,
    options: &Options,
) -> Outcome<'a> {
    let release = sources.stack.release;
    let mut outcome = Outcome::default();
    for variants in read {
        let mut judged = judge::all(variants, release, cache, explainer);
        guards::add(variants, &mut judged);
        for (variant, judged) in variants.variants.iter().zip(judged) {
            outcome.touched.push(variant.program);
            let entries = judged.found.into_iter().map(|found| Entry {
                diagnostic: found.diagnostic,
                effect: found.effect,
                apis: found.apis,
                pipelines: &variant.program.pipeline.names,
            });
            outcome.findings.extend(entries);
        }
        let files = variants
            .readings
            .iter()
            .flat_map(|reading| reading.units())
            .flat_map(|unit| unit.files());
        let names: HashSet<&String> =
            files.filter(|file| !file.is_vanilla).map(|file| &file.name).collect();
        outcome.files.extend(names.into_iter().cloned());
    }
    if outcome.findings.iter().any(|entry| entry.diagnostic.severity == Severity::Error) {
        return outcome;
    }
    for program in group.iter().filter(|program| is_previewed(sources, program, options)) {
        let is_touched = outcome.touched.iter().any(|touched| std::ptr::eq(*touched, *program));
        if is_touched && let Some(diagnostic) = preview::check(sources, &program.pipeline, cache) {
            let apis = &Api::BOTH;
            outcome.findings.push(Entry { diagnostic, effect: Effect::None, apis, pipelines: &[] });
        }
    }
    outcome
}

fn is_previewed(sources: &Sources, program: &Program, options: &Options) -> bool {
    !options.allowed.contains(&Rule::Preview)
        && draws_the_sky(sources.stack.release, &program.pipeline)
}
