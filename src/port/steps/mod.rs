//! One step of a port, from a release to its neighbour.

mod change;
mod reviews;
mod table;

use super::tree::Tree;
use super::{blocks, imports, includes, programs};
use crate::game::Release;
use change::Change;
use table::{STEPS, Step};

fn step_of(tree: &Tree) -> Option<&'static Step> {
    STEPS.iter().find(|step| step.release == tree.release.max(tree.previous).name)
}

fn apply(changes: &[Change], tree: &mut Tree) {
    changes.iter().for_each(|change| change.apply(tree));
}

/// Carries `tree` to the neighbouring release `next`.
pub fn take(tree: &mut Tree, next: &'static Release) {
    (tree.previous, tree.release) = (tree.release, next);
    let [first, then]: [&[Change]; 2] = match step_of(tree) {
        Some(step) if next > tree.previous => [step.first, step.then],
        Some(step) => [step.back_first, step.back_then],
        None => [&[]; 2],
    };
    imports::yield_to_new_includes(tree);
    apply(first, tree);
    includes::complete_copies(tree);
    includes::supply_lost(tree);
    programs::drop_unused(tree);
    includes::avoid_new_names(tree);
    blocks::refresh(tree);
    apply(then, tree);
}

/// The files for `tree`'s release, with what that release alone needs.
pub fn finish(tree: &Tree) -> Tree {
    let mut here = tree.clone();
    if let Some(step) = STEPS.iter().find(|step| step.release == tree.release.name) {
        apply(step.only_here, &mut here);
    }
    here
}
