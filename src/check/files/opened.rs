//! A pack, with its `pack.mcmeta` read.

use std::collections::BTreeMap;

use crate::diagnostic::Span;
use crate::game::{Release, Releases};
use crate::pack::{Meta, Pack};

/// A pack whose `pack.mcmeta` can be read.
pub struct Opened<'a> {
    pub pack: &'a Pack,
    pub meta: Meta,
    pub declared: Releases,
    /// Each folder that holds `assets`, with the releases that read it. The pack's own is empty.
    pub roots: BTreeMap<String, Releases>,
}

/// A file below one of a pack's roots.
pub struct Rooted<'a> {
    /// From that root.
    pub inside: &'a str,
    /// The releases that look there.
    pub releases: Releases,
}

impl<'a> Opened<'a> {
    pub fn new(pack: &'a Pack, meta: Meta) -> Self {
        let mut roots: BTreeMap<String, Releases> = BTreeMap::new();
        for release in Release::all() {
            for root in meta.roots(release) {
                roots.entry(root).or_default().insert(release);
            }
        }
        Self { pack, declared: meta.releases(), meta, roots }
    }

    pub fn rooted<'b>(&self, path: &'b str) -> Rooted<'b> {
        let (folder, inside) = path.split_at(path.find('/').map_or(0, |slash| slash + 1));
        match self.roots.get(folder) {
            Some(&releases) => Rooted { inside, releases },
            None => Rooted { inside: path, releases: Releases::all() },
        }
    }

    pub fn span_of(&self, path: &str) -> Span {
        Span::of_file(self.pack.display(path))
    }
}
