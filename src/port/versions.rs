//! The author's own versions of files, for releases that a port passes through.

use std::collections::BTreeSet;

use super::imports::move_include;
use super::overlays::widened;
use super::programs::{in_use, keep_used};
use super::tree::{Tree, is_json, own_files};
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
        let authors = Tree::of(&self.pack, tree.release)?;
        let mut new: Vec<&String> = shown.keys().collect();
        new.retain(|path| !self.seen.contains(&shown[*path].name));
        let mut with_new = tree.clone();
        with_new.files.extend(new.iter().map(|&path| (path.clone(), authors.files[path].clone())));
        // What is not in use yet is looked at again on the next release.
        let used = in_use(&with_new, tree.release);
        new.retain(|path| used.contains(*path) || is_json(path));

        let mut taken: BTreeSet<String> =
            new.iter().flat_map(|path| authors.closure(path)).collect();
        for path in taken.clone() {
            let is_new = self.seen.insert(shown[&path].name.clone());
            let original = authors.files[&path].text();
            if is_new || tree.files.get(&path).is_none_or(|file| file.text() == original) {
                continue;
            }
            if tree.is_games_include(&path) || Stage::of_path(&path).is_some() {
                // The game looks for these by name, so the ported ones have to stay.
                taken.remove(&path);
            } else {
                // Edits to an include go with edits to the stages that import it, which the
                // author's new stage has not had. So the ported stages keep theirs apart.
                let aside = tree.free_path(&path);
                move_include(tree, &path, &aside);
            }
        }
        for path in taken {
            tree.files.insert(path.clone(), authors.files[&path].clone());
        }
        keep_used(tree);
        Ok(!new.is_empty())
    }
}
