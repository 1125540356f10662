//! Rules that turn packs into the game's verdict.

mod atlas;
mod catalog;
mod files;
mod finding;
pub mod format;
mod link;
mod portability;
mod programs;
mod textures;

pub use files::declared_releases;
pub use finding::{Driver, Effect, Finding, Report, Targets};

use crate::Rule;
use crate::game::Release;
use crate::glsl::{self, Sources};
use crate::pack::{Pack, Stack, Vanilla};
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
        let releases = files::check(packs, &options.releases, &mut report);
        glsl::in_pool(|| {
            rayon::scope(|scope| {
                scope.spawn(|_| warm_up(packs, &releases));
                for &release in &releases {
                    let vanilla = options.vanilla_for(release);
                    let stack = Stack::new(packs, &vanilla);
                    let sources = Sources::new(&stack);
                    let mut log = Log { report: &mut report, release };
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

fn warm_up(packs: &[Pack], releases: &[&Release]) {
    if packs.iter().flat_map(Pack::paths).any(|path| path.contains("/shaders/")) {
        glsl::warm_up(releases);
    }
}
