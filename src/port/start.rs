//! Finds the release that a pack really works on, since many declare a range that they do not meet.

use std::collections::{BTreeMap, BTreeSet};

use super::programs::in_use;
use super::tree::{Tree, own_files};
use crate::check::{self, Effect, Report};
use crate::diagnostic::Severity;
use crate::game::{Release, Releases};
use crate::pack::{Meta, Pack};
use crate::{Diagnostic, Result, Rule};

/// How a pack fares on one release.
#[derive(Clone, Copy)]
struct Fitness {
    release: &'static Release,
    /// How many of its files the game uses.
    used: usize,
    /// How many of those have a part in no program that is refused.
    sound: usize,
    errors: usize,
}

/// The release to start from: `to` if the pack works on that, else the newest before it that it
/// works on, else the oldest after it.
pub fn find(
    pack: &Pack,
    to: &'static Release,
    options: &check::Options,
) -> Result<&'static Release> {
    let meta = Meta::of(pack)?;
    let (declared, mut has_shaders) = (meta.releases(), false);
    let undeclared = Releases::all() - declared;
    for releases in [declared, undeclared] {
        // Each run of releases with the same overlays is one version of the author's.
        let mut runs: Vec<Vec<&'static Release>> = Vec::new();
        let mut last_files = None;
        for release in releases.iter() {
            let files: Vec<String> =
                own_files(pack, release)?.into_values().map(|file| file.name.clone()).collect();
            has_shaders |= !files.is_empty();
            match runs.last_mut() {
                Some(run) if last_files.as_ref() == Some(&files) => run.push(release),
                _ => runs.push(vec![release]),
            }
            last_files = Some(files);
        }
        let (earlier, later): (Vec<_>, Vec<_>) = runs.iter().partition(|run| run[0] <= to);
        for run in earlier.into_iter().rev().chain(later) {
            if let Some(best) = best_of(pack, run, to, options)? {
                return Ok(best);
            }
        }
    }
    if has_shaders {
        return Err(no_start(pack, options).into());
    }
    let nearest = declared.iter().rfind(|release| *release <= to).or(declared.oldest());
    Ok(nearest.unwrap_or(to))
}

/// Shows the first error of a pack that loads on no release, since that is most often the cause.
fn no_start(pack: &Pack, options: &check::Options) -> Diagnostic {
    let mut error = Diagnostic::error("this pack's shaders do not load on any release");
    let report = check::check(std::slice::from_ref(pack), options);
    let mut found = report.findings.into_iter().map(|finding| finding.diagnostic);
    if let Some(first) = found.find(|found| found.severity == Severity::Error) {
        error = error.note(format!("its first error is this: {}", first.message));
        error.span = first.span;
    }
    error
        .hint("fix what `skywright check` finds in it first")
        .hint("to port it as it is, name the release that it was made for with `--from`")
}

fn best_of(
    pack: &Pack,
    run: &[&'static Release],
    to: &'static Release,
    options: &check::Options,
) -> Result<Option<&'static Release>> {
    let mut tree = Tree::of(pack, run[0])?;
    let mut used: BTreeMap<&'static Release, BTreeSet<String>> = BTreeMap::new();
    for &release in run {
        tree.release = release;
        used.insert(release, in_use(&tree, release));
    }
    used.retain(|_, files| !files.is_empty());
    if used.is_empty() {
        return Ok(None);
    }
    let options = check::Options { releases: used.keys().copied().collect(), ..options.clone() };
    let report = check::check(std::slice::from_ref(pack), &options);
    let all: Vec<Fitness> =
        used.iter().map(|(release, used)| fitness(&tree, &report, release, used)).collect();
    // A release that ignores some of the pack's files passes for the wrong reason.
    let most = all.iter().map(|fitness| fitness.sound).max().unwrap_or(0);
    let best = all.iter().filter(|fitness| fitness.sound == most && most > 0);
    let fewest = best.clone().map(|fitness| (fitness.errors, fitness.used)).min();
    let works: Vec<_> = best
        .filter(|fitness| Some((fitness.errors, fitness.used)) == fewest)
        .map(|fitness| fitness.release)
        .collect();
    Ok(works.iter().rfind(|release| **release <= to).or(works.first()).copied())
}

fn fitness(
    tree: &Tree,
    report: &Report,
    release: &'static Release,
    used: &BTreeSet<String>,
) -> Fitness {
    let (mut errors, mut refused, mut is_all_refused) = (0, BTreeSet::new(), false);
    for finding in
        report.findings.iter().filter(|finding| finding.diagnostic.severity == Severity::Error)
    {
        let mut effects = finding.effects.iter();
        let Some((worst, _)) = effects.find(|(_, targets)| targets.releases().contains(release))
        else {
            continue;
        };
        errors += 1;
        let is_refusal = matches!(
            worst,
            Effect::PacksOff | Effect::PacksOffInPlay | Effect::NothingDrawn | Effect::Unlisted
        );
        let is_unset = finding.diagnostic.rule == Some(Rule::LooseUniform);
        if is_refusal || is_unset {
            refused.extend(&finding.pipelines);
            is_all_refused |=
                finding.pipelines.is_empty() && finding.diagnostic.rule != Some(Rule::PostEffect);
        }
    }
    let programs = tree.programs(release).into_iter();
    let failing =
        programs.filter(|program| program.pipeline.names.iter().any(|name| refused.contains(name)));
    let unsound: BTreeSet<String> =
        failing.flat_map(|program| program.paths).flat_map(|path| tree.closure(&path)).collect();
    let sound = if is_all_refused { 0 } else { used.difference(&unsound).count() };
    Fitness { release, used: used.len(), sound, errors }
}
