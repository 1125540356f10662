//! Compiles every pipeline that a pack touches, in every variant, and has the rules look at each.

mod cache;
mod group;
mod guards;
mod inputs;
mod judge;
mod preview;
mod unchanged;
mod variants;

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;

pub use cache::Cache;
pub use inputs::{CompilerInput, compiler_inputs};

use super::catalog::{self, Program, Untouched};
use super::pipelines::stage_paths;
use super::{Effect, Log, Options, files};
use crate::Rule;
use crate::diagnostic::Severity;
use crate::game::{Dialect, Pipeline, Stage};
use crate::glsl::{Explainer, Sources};
use group::{Entry, Group, GroupChecker, Outcome};
use unchanged::Unchanged;

/// So many findings of one release's import pass are kept, the errors first.
const MAX_IMPORT_FINDINGS: usize = 1_000;
/// So many pairs of stage files go to the compiler together, which keeps all its threads busy.
const GROUPS_AT_ONCE: usize = 6;

pub fn check(sources: &Sources, cache: &Cache, options: &Options, log: &mut Log) {
    let programs = catalog::programs(sources.stack, &Untouched::of(sources), log);
    let asked = (log.release.name, options.api, &options.allowed);
    let unchanged = Unchanged::new(sources, cache, asked);
    let mut outcomes = Vec::new();
    let mut unchanged_stages = HashSet::new();
    let mut groups = groups(sources, &programs);
    groups.retain(|group| {
        let Some(outcome) = unchanged.recall(group) else { return true };
        outcomes.push(outcome);
        unchanged_stages.extend(stage_paths(&group[0].pipeline));
        false
    });

    let checker = GroupChecker { sources, cache, options, explainer: Explainer::new(sources) };
    let is_previewed = |group: &Group| group.iter().any(|program| checker.is_previewed(program));
    if groups.iter().any(is_previewed) {
        preview::warm_up();
        // Those have more to do afterwards.
        groups.sort_by_key(|group| !is_previewed(group));
    }
    let paths = programs.iter().flat_map(|program| stage_paths(&program.pipeline));
    let mut used: HashSet<String> = paths.collect();
    check_imports(sources, &used, &unchanged_stages, log);

    let batches = groups.par_chunks(GROUPS_AT_ONCE).with_max_len(1);
    let fresh: Vec<Outcome> = batches.flat_map_iter(|batch| checker.check_all(batch)).collect();
    // The limits are shared, so a check that reached one has to spend as much the next time.
    let is_limit = |entry: &Entry| entry.diagnostic.rule == Some(Rule::Limit);
    if !options.is_cancelled() && !fresh.iter().any(|outcome| outcome.findings.iter().any(is_limit))
    {
        for (group, outcome) in groups.iter().zip(&fresh) {
            unchanged.remember(group, outcome);
        }
    }
    outcomes.extend(fresh);

    let mut touched = HashSet::new();
    for outcome in outcomes {
        touched.extend(outcome.pipelines);
        used.extend(outcome.files.into_keys());
        for Entry { diagnostic, effect, apis, pipelines } in outcome.findings {
            log.add_on(apis, diagnostic, effect, pipelines);
        }
    }
    log.report.pipelines += touched.len();
    files::check_unused(sources, &used, log);
}

/// The programs that a pack may have a part in, by the two files that they name.
fn groups<'a>(sources: &Sources, programs: &'a [Program]) -> Vec<Group<'a>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for program in programs {
        let Pipeline { vertex, fragment, .. } = &*program.pipeline;
        groups.entry([vertex, fragment]).or_default().push(program);
    }
    let may_be_touched = |group: &Group| {
        let paths = stage_paths(&group[0].pipeline);
        group.iter().any(|program| program.definition.is_some())
            || paths.iter().any(|path| sources.may_be_touched(path))
    };
    groups.into_values().filter(may_be_touched).collect()
}

/// From 1.21.2 the game expands every stage file before it compiles any. Before that it expands
/// those that are `named`, whose errors come with their programs.
fn check_imports(
    sources: &Sources,
    named: &HashSet<String>,
    unchanged: &HashSet<String>,
    log: &mut Log,
) {
    let loader = log.release.loader;
    if loader.dialect != Dialect::MojImport {
        return;
    }
    let expands_all = loader.imports.expand_unused_files;
    let is_expanded =
        |path: &&str| Stage::of_path(path).is_some() && (expands_all || named.contains(*path));
    let paths = sources.paths().filter(is_expanded);
    let paths = paths.filter(|path| !unchanged.contains(*path) && sources.may_be_touched(path));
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
