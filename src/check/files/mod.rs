//! Each pack by itself: whether the game lists it, and which of its files the game looks at.

mod container;
mod meta;
mod releases;
mod unread;
mod unused;

use std::collections::BTreeMap;

use super::{Effect, Report};
use crate::diagnostic::Span;
use crate::game::{Release, Releases};
use crate::pack::{META, Meta, Pack};
pub use releases::declared_releases;
pub use unused::check_unused;

/// A pack whose `pack.mcmeta` can be read.
struct Opened<'a> {
    pack: &'a Pack,
    meta: Meta,
    declared: Releases,
    /// Each folder that holds `assets`, with the releases that read it. The pack's own is empty.
    roots: BTreeMap<String, Releases>,
}

/// A file below one of a pack's roots.
struct Rooted<'a> {
    /// From that root.
    inside: &'a str,
    /// The releases that look there.
    releases: Releases,
}

/// Checks `packs` on the releases that are `named`, or if none is, on those that they all declare.
/// Gives those releases.
pub fn check(packs: &[Pack], named: Releases, report: &mut Report) -> Releases {
    report.home = packs.last().map(|pack| Span::of_file(pack.display(META)));
    let mut opened = Vec::new();
    for pack in packs {
        container::check(pack, named, report);
        match Meta::of(pack) {
            Ok(meta) => opened.push(Opened::new(pack, meta)),
            Err(error) => report.add(*error, Effect::Unlisted, named),
        }
    }
    // A guess at the releases of a pack that cannot say would bury the one error that matters.
    let can_choose = named.is_empty() && opened.len() == packs.len();
    let checked = if can_choose { releases::choose(&opened, report) } else { named };
    for pack in &opened {
        meta::check(pack, checked, report);
        releases::check(pack, checked, report);
        unread::check(pack, checked, report);
    }
    checked
}

impl<'a> Opened<'a> {
    fn new(pack: &'a Pack, meta: Meta) -> Self {
        let mut roots: BTreeMap<String, Releases> = BTreeMap::new();
        for release in Release::all() {
            for root in meta.roots(release) {
                roots.entry(root).or_default().insert(release);
            }
        }
        Self { pack, declared: meta.releases(), meta, roots }
    }

    fn rooted<'b>(&self, path: &'b str) -> Rooted<'b> {
        let (folder, inside) = path.split_at(path.find('/').map_or(0, |slash| slash + 1));
        match self.roots.get(folder) {
            Some(&releases) => Rooted { inside, releases },
            None => Rooted { inside: path, releases: Releases::all() },
        }
    }

    fn span_of(&self, path: &str) -> Span {
        Span::of_file(self.pack.display(path))
    }
}
