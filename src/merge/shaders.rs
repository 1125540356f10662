//! Makes one shader of several packs' versions, or says why that cannot be done.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use serde_json::Value;

use super::layout::{Content, Version};
use super::text::{self, Conflict, Side};
use super::{join, metadata, varyings};
use crate::diagnostic::{Severity, SourceFile};
use crate::game::{Release, Releases, Stage};
use crate::pack::{Pack, Resource};
use crate::{Diagnostic, Result, check};

/// Whether `path` is a stage, an include, or the JSON of a program or a post effect.
pub fn is_shader(path: &str) -> bool {
    let below_namespace = path.strip_prefix("assets/").and_then(|id| id.split_once('/'));
    let is_in_place = below_namespace
        .is_some_and(|(_, rest)| rest.starts_with("shaders/") || rest.starts_with("post_effect/"));
    is_in_place && [".vsh", ".fsh", ".glsl", ".json"].iter().any(|ending| path.ends_with(ending))
}

/// What is to be said of a merge.
#[derive(Default)]
pub struct Outcome {
    pub report: Vec<String>,
    pub warnings: Vec<Diagnostic>,
    pub errors: Vec<Diagnostic>,
}

pub struct Shaders<'a> {
    /// Says where the game's jars are.
    options: &'a check::Options,
    /// The packs that win conflicts, by their place in the list, the strongest first.
    preferred: &'a [usize],
    /// The jars at hand, which are looked for when the first is needed.
    jars: Option<BTreeMap<&'static Release, Pack>>,
    /// Each path that was merged, and the releases whose text it was merged against.
    bases: BTreeMap<String, Releases>,
    /// Most releases have the same texts to merge, as a base, a lower and an upper.
    known: HashMap<[Arc<SourceFile>; 3], String>,
    outcome: Outcome,
}

/// The packs' versions so far, as one.
struct Sum {
    file: Arc<SourceFile>,
    /// The packs that it comes from, as in "`a` and `b`".
    packs: String,
    /// The place of the strongest of them among the preferred packs.
    rank: Option<usize>,
}

impl<'a> Shaders<'a> {
    pub fn new(options: &'a check::Options, preferred: &'a [usize]) -> Self {
        Self {
            options,
            preferred,
            jars: None,
            bases: BTreeMap::new(),
            known: HashMap::new(),
            outcome: Outcome::default(),
        }
    }

    /// `versions` are lowest first, and not empty. A fragment stage has its vertex stages as `partners`.
    pub fn merge<'p>(
        &mut self,
        path: &str,
        versions: &[Version<'p>],
        partners: Option<&[Version]>,
        release: &'static Release,
    ) -> Result<Content<'p>> {
        let mut files = Vec::new();
        for version in versions {
            files.push(version.file.resource().text()?);
        }
        let originals = files.clone();
        if let Some(stage) = Stage::of_path(path) {
            move_varyings(&mut files, versions, partners.unwrap_or(versions), stage)?;
        }
        let preferred = self.preferred;
        let alone = |index: usize| Sum {
            file: files[index].clone(),
            packs: format!("`{}`", versions[index].file.pack.name()),
            rank: preferred.iter().position(|&input| input == versions[index].input),
        };
        let mut sum = alone(0);
        for upper in (1..versions.len()).map(alone) {
            let text = self.add(path, &sum, &upper, release)?;
            let packs = format!("{} and {}", sum.packs, upper.packs);
            let rank = sum.rank.into_iter().chain(upper.rank).min();
            sum = Sum {
                file: SourceFile::new(format!("{path}, as merged so far"), text),
                packs,
                rank,
            };
        }
        Ok(match originals.iter().rposition(|file| file.text == sum.file.text) {
            Some(index) => Content::Copied(versions[index].file.clone()),
            None => Content::Made(sum.file.text.clone()),
        })
    }

    fn add(
        &mut self,
        path: &str,
        lower: &Sum,
        upper: &Sum,
        release: &'static Release,
    ) -> Result<String> {
        let Some(difference) = text::first_difference(&lower.file.text, &upper.file.text) else {
            return Ok(upper.file.text.clone());
        };
        if let Some(program) = joined_program(path, &lower.file, &upper.file) {
            self.bases.entry(path.into()).or_default();
            return Ok(program);
        }
        let winner = match (lower.rank, upper.rank) {
            (None, None) => None,
            (Some(lowers), uppers) if uppers.is_none_or(|uppers| lowers < uppers) => {
                Some(Side::Lower)
            }
            _ => Some(Side::Upper),
        };
        let Some(base) = self.base(path, release)? else {
            let message =
                format!("{} and {} have different versions of this file", lower.packs, upper.packs);
            let diagnostic = both_sides(message, lower, upper, &difference);
            let diagnostic = if winner.is_some() {
                diagnostic
            } else if self.jars.as_ref().is_some_and(|jars| !jars.is_empty()) {
                diagnostic.note(
                    "the game has no such file to compare them with, so they cannot be combined",
                )
            } else {
                diagnostic.hint("to combine them, name the game's jar with `--vanilla`")
            };
            self.record(diagnostic, winner, lower, upper);
            let kept = if winner == Some(Side::Lower) { lower } else { upper };
            return Ok(kept.file.text.clone());
        };
        let key = [base.clone(), lower.file.clone(), upper.file.clone()];
        if let Some(text) = self.known.get(&key) {
            return Ok(text.clone());
        }
        let side = winner.unwrap_or(Side::Upper);
        let combined = text::combine(&base.text, &lower.file.text, &upper.file.text, side);
        for conflict in &combined.conflicts {
            let message =
                format!("{} and {} change this in different ways", lower.packs, upper.packs);
            self.record(both_sides(message, lower, upper, conflict), winner, lower, upper);
        }
        self.known.insert(key, combined.text.clone());
        Ok(combined.text)
    }

    /// A conflict is an error, or else a warning that tells what the loser has lost.
    fn record(&mut self, conflict: Diagnostic, winner: Option<Side>, lower: &Sum, upper: &Sum) {
        let has_sky = [lower, upper].iter().any(|sum| sum.file.text.contains("<skywright"));
        let diagnostic = match winner {
            Some(side) => {
                let packs = if side == Side::Lower { &lower.packs } else { &upper.packs };
                let warning = conflict.with_severity(Severity::Warning);
                warning.note(format!("only the version in {packs} is kept"))
            }
            None if has_sky => conflict
                .hint("to add a sky to a pack with shaders, use `build --into`, and do that last"),
            None => conflict.hint("name the pack that wins with `--prefer`"),
        };
        let Outcome { warnings, errors, .. } = &mut self.outcome;
        let list = if winner.is_some() { warnings } else { errors };
        if !list.contains(&diagnostic) {
            list.push(diagnostic);
        }
    }

    /// The game's own text for `path`, from the jar at hand that is nearest to `release`. Both packs
    /// differ alike from the text of another release, and that merges as no change.
    fn base(&mut self, path: &str, release: &'static Release) -> Result<Option<Arc<SourceFile>>> {
        if self.jars.is_none() {
            let mut jars = BTreeMap::new();
            for release in Release::all() {
                if let Some(origin) = self.options.vanilla_for(release).origin() {
                    jars.insert(release, Pack::open(origin)?);
                }
            }
            self.jars = Some(jars);
        }
        let having = self.jars.iter().flatten().filter(|(_, jar)| jar.contains(path));
        let Some((nearest, jar)) =
            having.min_by_key(|(other, _)| other.index().abs_diff(release.index()))
        else {
            return Ok(None);
        };
        self.bases.entry(path.into()).or_default().insert(nearest);
        Resource::in_pack(jar, path).text().map(Some)
    }

    pub fn finish(mut self) -> Outcome {
        for (path, releases) in self.bases {
            self.outcome.report.push(if releases.is_empty() {
                format!("{path}: joined")
            } else {
                format!("{path}: combined, by comparing with the game's file from {releases}")
            });
        }
        self.outcome
    }
}

fn both_sides(message: String, lower: &Sum, upper: &Sum, conflict: &Conflict) -> Diagnostic {
    Diagnostic::error(message)
        .at(upper.file.span(conflict.upper.clone()))
        .label(lower.file.span(conflict.lower.clone()), format!("{} has this", lower.packs))
}

/// Gives each of `files` the locations that its pack's varyings have once `vertex_stages` are one.
fn move_varyings(
    files: &mut [Arc<SourceFile>],
    versions: &[Version],
    vertex_stages: &[Version],
    stage: Stage,
) -> Result<()> {
    let mut texts = Vec::new();
    for version in vertex_stages {
        texts.push(version.file.resource().text()?.text.clone());
    }
    for (vertex, moves) in vertex_stages.iter().zip(varyings::moves(&texts)) {
        if let Some(index) = versions.iter().position(|version| version.input == vertex.input) {
            let moved = varyings::apply(&moves, &files[index].text, stage == Stage::Vertex);
            files[index] = SourceFile::new(&files[index].name, moved);
        }
    }
    Ok(())
}

/// Two programs that differ only in the uniforms and samplers that they list are one that lists all.
fn joined_program(path: &str, lower: &Arc<SourceFile>, upper: &Arc<SourceFile>) -> Option<String> {
    if !path.ends_with(".json") {
        return None;
    }
    let (mut lower, mut upper) = (join::parse(lower).ok()?, join::parse(upper).ok()?);
    join::add_uniforms(&mut upper, &lower);
    join::add_uniforms(&mut lower, &upper);
    let listed = |program: &join::Object, key: &str| -> HashSet<Value> {
        program[key].as_array().into_iter().flatten().cloned().collect()
    };
    let is_alike = |key: &String| match key.as_str() {
        "uniforms" | "samplers" => listed(&lower, key) == listed(&upper, key),
        _ => lower.get(key) == upper.get(key),
    };
    let is_one = upper.contains_key("vertex") && lower.keys().chain(upper.keys()).all(is_alike);
    is_one.then(|| metadata::text(&upper.into()))
}
