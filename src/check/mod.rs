//! Rules that turn packs into the game's verdict.

mod atlas;
mod catalog;
mod files;
mod finding;
pub mod format;
mod hidden;
mod link;
mod options;
mod pipelines;
mod programs;
mod textures;

pub(crate) use catalog::{Program, programs_of};
pub use files::declared_releases;
pub use finding::{Driver, Effect, Finding, Report, Targets};
pub use options::Options;
pub use programs::{CompilerInput, compiler_inputs};

use std::sync::Mutex;

use rayon::prelude::*;

use crate::game::Release;
use crate::glsl::{self, Sources};
use crate::pack::{Pack, Stack, Vanilla};
use crate::sync::lock;
use finding::Log;
use programs::Cache;

/// Checks `packs`, stacked lowest first.
pub fn check(packs: &[Pack], options: &Options) -> Report {
    Checker::default().check(packs, options)
}

/// Remembers what it compiled, so that checking again after an edit is quick.
#[derive(Default)]
pub struct Checker {
    cache: Cache,
}

impl Checker {
    pub fn check(&mut self, packs: &[Pack], options: &Options) -> Report {
        let mut report = Report::default();
        let releases = files::check(packs, options.releases, &mut report);
        if packs.iter().flat_map(Pack::paths).any(|path| path.contains("/shaders/")) {
            glsl::warm_up(releases);
        }
        let releases: Vec<&'static Release> = releases.iter().collect();
        glsl::in_pool(|| {
            let vanillas = releases.par_iter().map(|release| options.vanilla_for(release));
            let vanillas: Vec<Vanilla> = vanillas.collect();
            let stacks = vanillas.par_iter().map(|vanilla| Stack::new(packs, vanilla));
            let stacks: Vec<Stack> = stacks.collect();
            let textures = |stack: &Stack| report_on(stack, options, atlas::check);
            let shaders = |stack: &Stack| {
                report_on(stack, options, |stack, log| {
                    hidden::check(stack, log);
                    programs::check(&Sources::new(stack), &self.cache, options, log);
                })
            };
            // Decoding a sky's sheet takes as long as compiling its shaders.
            let (of_textures, of_shaders): (Vec<Report>, _) = rayon::join(
                || stacks.iter().map(textures).collect(),
                || from_both_ends(&stacks, shaders),
            );
            of_textures.into_iter().chain(of_shaders).for_each(|part| report.absorb(part));
            report.checked = vanillas;
        });
        self.cache.sweep(options.is_cancelled());
        if let Some(api) = options.api {
            report.narrow_to_api(api);
        }
        report.finish(&options.allowed);
        report
    }
}

/// What `rules` find in one release, unless the check has been cancelled.
fn report_on(stack: &Stack, options: &Options, rules: impl Fn(&Stack, &mut Log)) -> Report {
    let mut report = Report::default();
    if !options.is_cancelled() {
        rules(stack, &mut Log { report: &mut report, release: stack.release });
    }
    report
}

/// The report on each of `stacks`, in their order.
///
/// Two are checked at a time, which keeps the workers busy and the memory bounded. Taking one from
/// each end keeps apart the neighbours, whose shaders are alike and would be compiled twice.
fn from_both_ends(stacks: &[Stack], check: impl Fn(&Stack) -> Report + Sync) -> Vec<Report> {
    let left = Mutex::new(stacks.iter());
    let oldest = || lock(&left).next();
    let newest = || lock(&left).next_back();
    let (mut older, newer): (Vec<_>, Vec<_>) = rayon::join(
        || std::iter::from_fn(oldest).map(&check).collect(),
        || std::iter::from_fn(newest).map(&check).collect(),
    );
    older.extend(newer.into_iter().rev());
    older
}
