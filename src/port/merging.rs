//! Brings the game's own changes into a pack's shaders, where its jars are at hand.
//!
//! The game's old files are ported beside the pack's. What then differs between them and the game's
//! new files is what no rewrite knows of, and that is merged three ways.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::file::File;
use super::steps;
use super::tree::Tree;
use crate::check::{self, Options};
use crate::diagnostic::Severity;
use crate::merge::text::{Side, combine, first_difference};
use crate::pack::{META, Manifest, PackKind, Vanilla, formats_of};

fn jar(tree: &Tree, options: &Options) -> Option<Vanilla> {
    Some(options.vanilla_for(tree.release)).filter(|vanilla| vanilla.origin().is_some())
}

/// `tree` as it would be if its author had changed nothing in the game's shaders.
pub fn base(tree: &Tree, options: &Options) -> Option<Tree> {
    let (jar, mut base) = (jar(tree, options)?, tree.clone());
    base.readings = Arc::default();
    for path in tree.shaders() {
        base.files.extend(File::of_game(&jar, &path).map(|file| (path, file)));
    }
    Some(base)
}

/// Merges each program whose files merge cleanly, and keeps the result unless it checks worse.
pub fn merge(tree: &mut Tree, base: &mut Tree, options: &Options) {
    let Some(jar) = jar(tree, options) else { return };
    let without_extension = |path: &String| path.rsplit_once('.').unwrap_or_default().0.to_owned();
    let (paths, mut findings) = (tree.shaders(), None);
    for name in paths.iter().map(without_extension).collect::<BTreeSet<_>>() {
        let (mut merged, mut new_base) = (tree.clone(), base.clone());
        for path in paths.iter().filter(|path| without_extension(path) == name) {
            let (Some(old), Some(new)) = (base.files.get(path), File::of_game(&jar, path)) else {
                continue;
            };
            if first_difference(old.text(), new.text()).is_none() {
                continue;
            }
            let own = &tree.files[path];
            let combined = combine(old.text(), new.text(), own.text(), Side::Upper);
            if combined.conflicts.is_empty() {
                merged.files.insert(path.clone(), own.with_text(combined.text));
                new_base.files.insert(path.clone(), new);
            }
        }
        if merged.differs_from(tree) {
            let before = *findings.get_or_insert_with(|| faults(tree, options));
            let after = faults(&merged, options);
            if after <= before {
                *tree = merged;
                *base = new_base;
                findings = Some(after);
            }
        }
    }
}

/// One more error is worse than any number of warnings.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Faults {
    errors: usize,
    warnings: usize,
}

/// What the check finds in `tree` on its release.
fn faults(tree: &Tree, options: &Options) -> Faults {
    let (mut pack, format) = (steps::finish(tree).pack(), tree.release.resource_format.major);
    let manifest = Manifest {
        kind: PackKind::Resources,
        formats: formats_of(format, format),
        overlays: Vec::new(),
    };
    pack.insert(META, manifest.text(""));
    let report =
        check::check(&[pack], &Options { releases: tree.release.into(), ..options.clone() });
    Faults { errors: report.count(Severity::Error), warnings: report.count(Severity::Warning) }
}
