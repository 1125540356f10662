//! Rules that turn packs into the game's verdict.

mod atlas;
mod files;
mod finding;
pub mod format;
mod link;
mod portability;
mod post;
mod programs;

pub use finding::{Driver, Effect, Finding, Report, Target};

use crate::diagnostic::Span;
use crate::game::Release;
use crate::glsl::{self, Sources};
use crate::pack::{META, Meta, Pack, Stack, Vanilla};
use crate::{Diagnostic, Result, Rule};
use finding::Log;
use programs::Compiler;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// If empty, each supported release that all the packs declare.
    pub releases: Vec<&'static Release>,
    /// The game's real files, for the releases that they are at hand for.
    pub vanilla: Vec<Vanilla>,
    /// Whether to look for a launcher's jar for each other release.
    pub find_jars: bool,
    /// Rules to keep quiet about.
    pub allowed: Vec<Rule>,
}

impl Options {
    pub fn vanilla_for(&self, release: &'static Release) -> Vanilla {
        match self.vanilla.iter().find(|vanilla| vanilla.release == release) {
            Some(vanilla) => vanilla.clone(),
            None if self.find_jars => Vanilla::installed(release),
            None => Vanilla::built_in(release),
        }
    }
}

/// Checks `packs`, stacked lowest first.
pub fn check(packs: &[Pack], options: &Options) -> Report {
    Checker::default().check(packs, options)
}

/// Remembers what it compiled, so that checking again after an edit is quick.
#[derive(Default)]
pub struct Checker {
    compiler: Compiler,
}

impl Checker {
    pub fn check(&mut self, packs: &[Pack], options: &Options) -> Report {
        let mut report = Report::default();
        let metas: Vec<Result<Meta>> = packs.iter().map(Meta::of).collect();
        let mut releases = options.releases.clone();
        if releases.is_empty() {
            releases = declared_releases(packs);
        }
        if releases.is_empty() {
            report.add(no_release(packs, &metas), Effect::Incompatible, &[], &[]);
        }
        glsl::in_pool(|| {
            rayon::scope(|scope| {
                scope.spawn(|_| warm_up(packs, &releases));
                for &release in &releases {
                    let vanilla = options.vanilla_for(release);
                    let stack = Stack::new(packs, &vanilla);
                    let sources = Sources::new(&stack);
                    let mut log = Log { report: &mut report, release };
                    for (pack, meta) in packs.iter().zip(&metas) {
                        files::check(pack, meta, &mut log);
                    }
                    atlas::check(&stack, &mut log);
                    programs::check(&sources, &self.compiler, options, &mut log);
                    report.checked.push(vanilla);
                }
            });
        });
        self.compiler.forget_unused();
        report.finish(&options.allowed);
        report
    }
}

/// The supported releases that every one of `packs` declares, oldest first.
pub fn declared_releases(packs: &[Pack]) -> Vec<&'static Release> {
    let metas: Vec<Meta> = packs.iter().flat_map(Meta::of).collect();
    Release::stable().filter(|release| metas.iter().all(|meta| meta.declares(release))).collect()
}

fn warm_up(packs: &[Pack], releases: &[&Release]) {
    if packs.iter().flat_map(Pack::paths).any(|path| path.contains("/shaders/")) {
        glsl::warm_up(releases);
    }
}

fn no_release(packs: &[Pack], metas: &[Result<Meta>]) -> Diagnostic {
    let names: Vec<_> = Release::stable().map(|release| release.name).collect();
    let is_alone = |meta: &Result<Meta>| {
        meta.as_ref().is_ok_and(|it| !Release::stable().any(|release| it.declares(release)))
    };
    let error = match metas.iter().position(is_alone) {
        Some(index) => Rule::NoRelease
            .error(format!("this pack declares none of {}", names.join(", ")))
            .at(Span::of_file(packs[index].display(META))),
        None => Rule::NoRelease.error("these packs declare no supported release in common"),
    };
    error.hint(format!("to see what a port would need, pass `--game {}`", names[names.len() - 1]))
}
