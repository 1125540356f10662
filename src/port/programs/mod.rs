//! Which file draws what: programs that are renamed, folded into one, or split up.

pub mod fold;
pub mod json;

use std::collections::BTreeSet;

use super::survey::programs;
use super::tree::{Tree, core, is_json, stem};
use crate::game::{Release, Stage};

/// Has the program `new` drawn with the pack's shaders for `old`, unless it has some of its own.
pub fn copy(tree: &mut Tree, old: &str, new: &str) {
    let has_own = |name| Stage::BOTH.into_iter().any(|stage| tree.has(&core(name, stage)));
    if has_own(new) || tree.has(&json::path(new)) {
        return;
    }
    let is_listed = tree.release.loader.program_json.is_some() && tree.has(&json::path(old));
    for stage in Stage::BOTH {
        if let Some(file) = tree.files.get(&core(old, stage)).cloned() {
            tree.files.insert(core(new, stage), file);
        }
    }
    if is_listed {
        json::copy(tree, old, new);
    }
}

/// The pack's files that `release` compiles or reads for its programs.
pub fn in_use(tree: &Tree, release: &'static Release) -> BTreeSet<String> {
    let programs = programs(&tree.stack(release));
    let stages: BTreeSet<&String> = programs.iter().flat_map(|program| &program.paths).collect();
    let copies = tree.shaders().into_iter().filter(|path| tree.is_games_include(path));
    let tops = stages.into_iter().cloned().chain(copies);
    let mut used: BTreeSet<String> = tops.flat_map(|top| tree.closure(&top)).collect();
    if release.loader.program_json.is_some() {
        let names = release.pipelines().flat_map(|pipeline| pipeline.names.iter());
        used.extend(names.map(|name| json::path(name)).filter(|path| tree.has(path)));
    }
    used
}

/// Drops the shaders that `tree`'s release does not compile, with nothing said.
pub fn keep_used(tree: &mut Tree) {
    let used = in_use(tree, tree.release);
    tree.files.retain(|path, _| used.contains(path) || is_json(path));
}

/// Drops what the game no longer reads, and tells of each shader whose work no other has taken on.
pub fn drop_unused(tree: &mut Tree) {
    let used = in_use(tree, tree.release);
    let mut unused: Vec<String> =
        tree.files.keys().filter(|path| !used.contains(*path)).cloned().collect();
    // The game finds post effects and their programs by listing, so their JSON stays.
    unused.retain(|path| !is_json(path) || path.contains("/shaders/core/"));
    let carried: Vec<_> = used.iter().flat_map(|path| tree.files[path].origins.clone()).collect();
    let mut told = BTreeSet::new();
    for path in unused {
        let is_carried = tree.files[&path].origins.iter().any(|origin| carried.contains(origin));
        if Stage::of_path(&path).is_some() && !is_carried && told.insert(stem(&path).to_owned()) {
            let advice = match tree.release.successor(stem(&path)) {
                Some(successor) => {
                    format!("`core/{successor}` draws that now: copy your changes into it")
                }
                None => "nothing takes its place, so its effect is lost".into(),
            };
            tree.flag(&path, &[], &format!("the game does not use `{}`", stem(&path)), &advice);
        }
        tree.files.remove(&path);
    }
}
