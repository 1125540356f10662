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

use crate::game::{Release, Releases};
use crate::glsl::{self, Sources};
use crate::pack::{Pack, Stack};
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
        let check = |release| {
            if options.is_cancelled() {
                return Report::default();
            }
            let (mut report, vanilla) = (Report::default(), options.vanilla_for(release));
            let stack = Stack::new(packs, &vanilla);
            let mut log = Log { report: &mut report, release };
            atlas::check(&stack, &mut log);
            hidden::check(&stack, &mut log);
            programs::check(&Sources::new(&stack), &self.cache, options, &mut log);
            report.checked.push(vanilla);
            report
        };
        for own in from_both_ends(releases, check) {
            report.absorb(own);
        }
        self.cache.sweep(options.is_cancelled());
        if let Some(api) = options.api {
            report.narrow_to_api(api);
        }
        report.finish(&options.allowed);
        report
    }
}

/// The report on each of `releases`, in their order.
///
/// Two are checked at a time, which keeps the workers busy and the memory bounded. Taking one from
/// each end keeps apart the neighbours, whose shaders are alike and would be compiled twice.
fn from_both_ends(
    releases: Releases,
    check: impl Fn(&'static Release) -> Report + Sync,
) -> impl Iterator<Item = Report> {
    let left = Mutex::new(releases.iter());
    let oldest = || lock(&left).next();
    let newest = || lock(&left).next_back();
    let (older, newer): (Vec<_>, Vec<_>) = glsl::in_pool(|| {
        rayon::join(
            || std::iter::from_fn(oldest).map(&check).collect(),
            || std::iter::from_fn(newest).map(&check).collect(),
        )
    });
    older.into_iter().chain(newer.into_iter().rev())
}
