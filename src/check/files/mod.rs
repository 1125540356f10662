//! Each pack by itself: whether the game lists it, and which of its files the game looks at.

mod container;
mod meta;
mod opened;
mod releases;
mod unread;
mod unused;

use super::{Effect, Report};
use crate::diagnostic::Span;
use crate::game::Releases;
use crate::pack::{META, Meta, Pack};
use opened::Opened;
pub use releases::declared_releases;
pub use unused::check_unused;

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
