//! The releases to check, and the game's files for each.

use std::collections::HashMap;
use std::sync::Mutex;

use crate::check::Options;
use crate::game::Release;
use crate::pack::{Pack, Vanilla};
use crate::sync::lock;

/// Looks for each release's jar only once, where `check` would look with every keystroke.
pub struct Games {
    options: Options,
    found: Mutex<HashMap<&'static Release, Vanilla>>,
}

impl Games {
    pub fn new(options: Options) -> Self {
        Self { options, found: Mutex::default() }
    }

    /// The game's files for each release that `pack` is checked on, oldest first.
    pub fn beneath(&self, pack: &Pack) -> Vec<Vanilla> {
        let releases = self.options.releases_for(std::slice::from_ref(pack));
        let mut found = lock(&self.found);
        let vanilla = |release| {
            found.entry(release).or_insert_with(|| self.options.vanilla_for(release)).clone()
        };
        releases.iter().map(vanilla).collect()
    }

    pub fn options_for(&self, pack: &Pack) -> Options {
        Options { vanilla: self.beneath(pack), ..self.options.clone() }
    }
}
