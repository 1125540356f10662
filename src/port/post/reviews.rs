//! What the game takes away from post effects, and that only a person can make up for.

use std::collections::BTreeSet;

use serde_json::json;

use super::{Effect, effects, games_shader, own_effects, own_stages};
use crate::game::Stage;
use crate::pack::post::Source;
use crate::port::file::stand_in;
use crate::port::tree::{SHADERS, Tree, stem};

/// 1.20.5: the game drops the programs that none of its effects use, and `blur` gives way.
pub fn keep_lost_programs(tree: &mut Tree) {
    for effect in own_effects(tree) {
        effect.rewrite(tree, |tree, pass, json| {
            let Some(program) = &pass.program else { return };
            let is_lost = |path: &&String| {
                !tree.has(path) && games_shader(tree, tree.release, path).is_none()
            };
            let is_games_blur =
                program.path == format!("{SHADERS}program/blur.json") && !tree.has(&program.path);
            match pass.stages.iter().find(is_lost) {
                Some(_) if is_games_blur => {
                    json["name"] = json!("box_blur");
                    json["use_linear_filter"] = json!(true);
                    let advice = "it now uses `box_blur`, which also blurs alpha: compare the two";
                    effect.flag(tree, "blur", "the game has no post program `blur`", advice);
                }
                Some(stage) => {
                    let change = format!(
                        "the game has no post shader `{}`",
                        stage.trim_start_matches(SHADERS)
                    );
                    effect.flag(
                        tree,
                        stem(&program.path),
                        &change,
                        "give the pack a shader of its own for that pass",
                    );
                }
                None => {}
            }
            // The pack's shaders may need all that the old program listed.
            let is_needed = pass.stages.iter().any(|stage| tree.has(stage))
                || stand_in(tree.release, &program.path).is_none();
            let is_replaced = json["name"] == "box_blur";
            if is_needed
                && !is_replaced
                && let Some(old) = stand_in(tree.previous, &program.path)
            {
                tree.files.entry(program.path.clone()).or_insert(old);
            }
        });
    }
}

/// 26.2: depth runs from 1 at the eye to 0.
pub fn tell_of_depth(tree: &mut Tree) {
    let effects = effects(tree);
    for stage in Stage::BOTH {
        for (path, passes) in own_stages(tree, &effects, stage) {
            let inputs = passes.iter().flat_map(|pass| &pass.read.inputs);
            let depths = inputs
                .filter(|input| matches!(input.source, Source::Target { is_depth: true, .. }));
            let samplers: Vec<&str> = depths.map(|input| input.sampler.as_str()).collect();
            for file in tree.closure(path) {
                if samplers.iter().any(|name| tree.mentions(std::slice::from_ref(&file), name)) {
                    let change = "the depth that a post pass reads runs the other way";
                    tree.flag(
                        &file,
                        &samplers,
                        change,
                        "write `1.0 - depth` to get the value that your code expects",
                    );
                }
            }
        }
    }
}

/// Drops each effect that the game does not run, with the shaders that only it uses.
pub fn drop_lost_effects(tree: &mut Tree) {
    let is_run = |effect: &Effect| {
        let has_targets = tree.release.effect_targets(&effect.name).is_some();
        // From 26.3 any name can be run by a command, but the game's own use of this one is gone.
        let was_games = tree.previous.effects().any(|games| games.name == effect.name);
        has_targets && (!was_games || tree.release.effects().any(|games| games.name == effect.name))
    };
    let (kept, lost): (Vec<Effect>, Vec<Effect>) = effects(tree).into_iter().partition(is_run);
    let needed: BTreeSet<&String> = kept.iter().flat_map(Effect::paths).collect();
    for effect in &lost {
        let advice = if effect.name == "transparency" {
            "`post_effect/end_of_frame.json` runs on every frame: move there the passes that need only `minecraft:main`"
        } else {
            "only `transparency` runs on every frame there, and only with Fabulous graphics or Improved Transparency"
        };
        let own: Vec<&String> = effect.paths().filter(|path| !needed.contains(path)).collect();
        let is_authors =
            |path: &&String| tree.files.get(*path).is_some_and(|file| !file.origins.is_empty());
        if own.iter().any(is_authors) {
            effect.flag(
                tree,
                "passes",
                &format!("the game does not run the post effect `{}`", effect.name),
                advice,
            );
        }
        for path in own.into_iter().filter(|path| !path.contains("/shaders/core/")) {
            tree.files.remove(path);
        }
    }
}
