//! The author's own versions of files, for releases that a port passes through.

use std::collections::BTreeSet;

use super::overlays::widened;
use super::programs::in_use;
use super::tree::{File, Tree, is_json, own_files};
use crate::Result;
use crate::game::{Release, Releases, Stage};
use crate::pack::{Meta, Pack};

pub struct Versions {
    /// With its overlays as the port will declare them. Later releases may drop them as they stand.
    pack: Pack,
    /// The names of the author's files that the port has started from or taken up, or that are for
    /// releases behind its start.
    seen: BTreeSet<String>,
}

impl Versions {
    pub fn new(pack: &Pack, from: &'static Release, to: &'static Release) -> Result<Self> {
        let ahead = Releases::such_that(|release| release.cmp(from) == to.cmp(from));
        let mut behind = Meta::of(pack)?.releases() - ahead;
        behind.insert(from);
        let mut seen = BTreeSet::new();
        for release in behind.iter() {
            seen.extend(own_files(pack, release)?.into_values().map(|file| file.name.clone()));
        }
        Ok(Self { pack: widened(pack, to.into())?, seen })
    }

    /// Where the pack shows `tree`'s release a file that the port has not seen, as it does where an
    /// overlay starts or ends, puts that in place of the ported one. Tells whether there was any.
    pub fn take_up(&mut self, tree: &mut Tree) -> Result<bool> {
        let shown = own_files(&self.pack, tree.release)?;
        if shown.values().all(|source| self.seen.contains(&source.name)) {
            return Ok(false);
        }
        let mut offered = Vec::new();
        let mut with_all = tree.clone();
        for (path, source) in &shown {
            // A new file may import an old one that nothing has used so far.
            let is_import = Stage::of_path(path).is_none() && !is_json(path);
            let is_spare = is_import && !tree.has(path) && !tree.is_games_include(path);
            if is_spare || !self.seen.contains(&source.name) {
                with_all.files.insert(path.clone(), File::of_source(source));
                offered.push((path, source));
            }
        }
        // What is not in use yet is offered again on the next release.
        let used = in_use(&with_all, tree.release);
        offered.retain(|(path, _)| used.contains(*path) || is_json(path));
        for (path, source) in &offered {
            self.seen.insert(source.name.clone());
            tree.files.insert(path.to_string(), with_all.files[*path].clone());
        }
        Ok(!offered.is_empty())
    }
}
