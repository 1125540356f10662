//! The game's includes: the pack's own copies of them, and what they gain and lose.

use std::collections::BTreeSet;

use super::file::{File, stand_in};
use super::imports::{directive, offered};
use super::tree::{Tree, include, stem};
use crate::glsl::Model;
use crate::glsl::model::{Declaration, DirectiveKind, Kind};
use crate::rewrite::free_name;

/// The game's new fog functions, written on top of a pack's own old ones.
const FOG_ADAPTERS: &str = include_str!("../../templates/port/fog_adapters.glsl");

fn is_like(one: &Declaration, other: &Declaration) -> bool {
    one.name == other.name
        && (one.kind != Kind::Function || one.children.len() == other.children.len())
}

fn declares(model: &Model, wanted: &Declaration) -> bool {
    model.globals().any(|global| is_like(global, wanted))
}

/// Adds to each of the pack's copies of an include what the game's own has gained, since the
/// game's shaders import it too.
pub fn complete_copies(tree: &mut Tree) {
    let mut copies = tree.shaders();
    copies.retain(|path| tree.is_games_include(path));
    for path in copies {
        let (Some(old), Some(new)) =
            (stand_in(tree.previous, &path), stand_in(tree.release, &path))
        else {
            continue;
        };
        let closure: Vec<File> =
            tree.closure(&path).iter().map(|path| tree.files[path].clone()).collect();
        let has = |wanted: &Declaration| closure.iter().any(|file| declares(&file.model, wanted));
        let is_lacking = |global: &&Declaration| {
            matches!(global.kind, Kind::Function | Kind::Block) && !has(global)
        };
        let lacking: Vec<&Declaration> = new.model.globals().filter(is_lacking).collect();
        let adapters = Model::new(FOG_ADAPTERS);
        let adapter = |wanted: &Declaration| {
            let adapter = adapters.global(&wanted.name)?;
            let mut calls =
                adapters.calls.iter().filter(|call| adapter.statement.contains(&call.token));
            let can_call =
                calls.all(|call| old.model.global(adapters.word(call.token)).is_some_and(has));
            can_call.then(|| adapters.source(adapter.statement.clone()))
        };
        tree.edit(&path, |rewrite| {
            for global in &lacking {
                let text = adapter(global).unwrap_or(new.model.source(global.statement.clone()));
                if global.kind == Kind::Block {
                    rewrite.insert_at_top(text)
                } else {
                    rewrite.append(text)
                }
            }
        });
        let is_bypassed =
            |global: &&Declaration| global.kind == Kind::Function && !declares(&old.model, global);
        let is_adapted = lacking.iter().any(|global| adapter(global).is_some());
        if !is_adapted && let Some(function) = lacking.into_iter().find(is_bypassed) {
            let change = format!(
                "the game's shaders also call `{}`, which this include lacked",
                function.name
            );
            tree.flag(&path, &[], &change, "a plain one was added: make your changes to it too");
        }
    }
}

/// Renames what a shader declares under a name that one of its imports has gained.
pub fn avoid_new_names(tree: &mut Tree) {
    for stage in tree.stages() {
        let imported: BTreeSet<String> =
            tree.edges(&stage).into_iter().map(|edge| edge.to).collect();
        let mut gained = BTreeSet::new();
        for path in imported.iter().filter(|path| tree.is_games_include(path)) {
            gained.extend(&offered(tree.release, stem(path)) - &offered(tree.previous, stem(path)));
        }
        tree.make_room(&stage, &gained);
    }
}

/// Gives the pack a copy of ours of each function and include that it uses and the game has lost.
pub fn supply_lost(tree: &mut Tree) {
    for lost in tree.previous.includes() {
        let path = include(&lost.name);
        if tree.has(&path) {
            continue;
        }
        let Some(old) = stand_in(tree.previous, &path) else { continue };
        let importers = |tree: &Tree| {
            let mut stages = tree.stages();
            stages.retain(|stage| tree.edges(stage).iter().any(|edge| edge.to == path));
            stages
        };
        if !tree.is_games_include(&path) {
            if !importers(tree).is_empty() {
                tree.files.insert(path.clone(), old);
            }
            continue;
        }
        let kept = offered(tree.release, &lost.name);
        let is_lost =
            |global: &&Declaration| global.kind == Kind::Function && !kept.contains(&global.name);
        for function in old.model.globals().filter(is_lost) {
            for stage in importers(tree) {
                let closure = tree.closure(&stage);
                if tree.mentions(&closure, &function.name)
                    && !tree.declares(&closure, &function.name)
                {
                    supply(
                        tree,
                        &stage,
                        &function.name,
                        old.model.source(function.statement.clone()),
                    );
                }
            }
        }
    }
}

/// Has `stage` import `text`, as an include of its own that is called `name`.
pub fn supply(tree: &mut Tree, stage: &str, name: &str, text: &str) {
    let path = ported(name);
    tree.files.entry(path.clone()).or_insert_with(|| File::new(format!("{}\n", text.trim_end())));
    let line = directive(tree.release, &path);
    tree.edit(stage, |rewrite| rewrite.insert_at_top(&line));
}

/// The path of an include that the port adds.
pub fn ported(name: &str) -> String {
    include(&format!("ported/{name}"))
}

/// Gives each include a guard, since `#include` brings a file in again each time.
pub fn add_guards(tree: &mut Tree) {
    let edges = tree.shaders().into_iter().flat_map(|path| tree.edges(&path));
    let mut paths: BTreeSet<String> = edges.map(|edge| edge.to).collect();
    paths.extend(tree.shaders().into_iter().filter(|path| tree.is_games_include(path)));
    let mut taken = BTreeSet::new();
    for path in paths {
        let words = path.split(|letter: char| !letter.is_ascii_alphanumeric());
        let words = words.filter(|word| !matches!(*word, "" | "assets" | "shaders" | "include"));
        let name = format!("PACK_{}", words.collect::<Vec<_>>().join("_").to_uppercase());
        let guard = free_name(&name, "_", |name| taken.insert(name.to_owned()));
        tree.edit(&path, |rewrite| {
            let model = rewrite.model;
            let is_guarded = model.word(1) == "ifndef"
                && model.words(3..6).eq(["#", "define", model.word(2)])
                && (3..model.tokens().end - 1).all(|token| model.is_conditional(token));
            if !is_guarded {
                rewrite.insert_at_start(&format!("#ifndef {guard}\n#define {guard}"));
                rewrite.append("#endif");
            }
            for version in model.directives_of(DirectiveKind::Version) {
                rewrite.remove(version.tokens.clone());
            }
        });
    }
}
