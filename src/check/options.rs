//! What a check is asked to look at.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::files::declared_releases;
use crate::Rule;
use crate::game::{Api, Backend, Release, Releases};
use crate::pack::{Pack, Vanilla};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// If empty, each supported release that all the packs declare.
    pub releases: Releases,
    /// The one graphics API to check for, if not both.
    pub api: Option<Api>,
    /// The game's real files, for the releases that they are at hand for.
    pub vanilla: Vec<Vanilla>,
    /// Whether to look for a launcher's jar for each other release.
    pub find_jars: bool,
    /// Rules to keep quiet about.
    pub allowed: Vec<Rule>,
    /// Set from another thread to end a check early. Its report is then incomplete.
    pub cancelled: Arc<AtomicBool>,
}

impl Options {
    /// The releases on which `packs` are checked.
    pub fn releases_for(&self, packs: &[Pack]) -> Releases {
        if self.releases.is_empty() { declared_releases(packs) } else { self.releases }
    }

    pub fn vanilla_for(&self, release: &'static Release) -> Vanilla {
        match self.vanilla.iter().find(|vanilla| vanilla.release == release) {
            Some(vanilla) => vanilla.clone(),
            None if self.find_jars => Vanilla::installed(release),
            None => Vanilla::built_in(release),
        }
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// The back ends of `release` that are to be checked.
    pub(super) fn backends(&self, release: &Release) -> impl Iterator<Item = Backend> + use<> {
        let (api, backends) = (self.api, release.loader.backends.iter().copied());
        backends.filter(move |backend| api.is_none_or(|api| backend.apis().contains(&api)))
    }
}
