//! 1.21.5: a pass names its two shaders and lists its uniforms, and `Position` runs from 0 to 1.

use serde_json::{Map, Value, json};

use super::{Effect, Pass, effects, games_shader, json_type, numbers, own_stages, position_type};
use crate::game::Stage;
use crate::pack::program::{ListedUniform, ProgramConfig};
use crate::port::condition::define_line;
use crate::port::stage::declare;
use crate::port::tree::{Tree, is_json};

pub fn convert(tree: &mut Tree) {
    let effects = effects(tree);
    for effect in &effects {
        effect.rewrite(tree, |tree, pass, json| {
            if let Some(program) = &pass.program {
                *json =
                    pass_json(json, &program.config, uniforms(tree, effect, pass, &program.config));
            }
        });
    }
    for stage in Stage::BOTH {
        for (path, passes) in own_stages(tree, &effects, stage) {
            write_in_defines(tree, path, &passes);
            if stage == Stage::Vertex {
                scale_position(tree, path);
            }
        }
    }
    tree.files.retain(|path, _| !(is_json(path) && path.contains("/shaders/post/")));
}

fn pass_json(old: &Value, config: &ProgramConfig, uniforms: Vec<Value>) -> Value {
    let mut entries = Map::new();
    entries.insert("vertex_shader".into(), json!(config.vertex.to_string()));
    entries.insert("fragment_shader".into(), json!(config.fragment.to_string()));
    entries.extend(old.as_object().cloned().unwrap_or_default());
    entries.retain(|key, _| key != "program" && key != "uniforms");
    if !uniforms.is_empty() {
        entries.insert("uniforms".into(), uniforms.into());
    }
    entries.into()
}

/// What the program listed and the shaders still use, with the pass's values over the program's.
fn uniforms(tree: &mut Tree, effect: &Effect, pass: &Pass, config: &ProgramConfig) -> Vec<Value> {
    let mut uniforms = Vec::new();
    for listed in &config.uniforms {
        let name = listed.name.as_str();
        if name == "ProjMat" || pass.is_size(name) {
            continue;
        }
        if !is_used(tree, pass, name) {
            review_lost(tree, effect, pass, listed);
            continue;
        }
        let Some((ty, word)) = listed.ty.and_then(|ty| Some((ty, json_type(ty)?))) else {
            let change = format!("a post pass cannot set a uniform of the type of `{name}`");
            effect.flag(tree, name, &change, "make it a `vec4` or a `mat4`, or a constant");
            continue;
        };
        // The game sets the menu's blur from the player's option (`GameRenderer.processBlurEffect`).
        let is_games = tree.release.loose_uniform(name).is_some()
            || (effect.name == "blur" && name == "Radius");
        let mut uniform = json!({ "name": name, "type": word });
        if !is_games {
            let given = pass.values(name).filter(|values| values.len() == listed.values.len());
            uniform["values"] = numbers(ty, given.unwrap_or(&listed.values)).into();
        }
        uniforms.push(uniform);
    }
    uniforms
}

fn is_used(tree: &Tree, pass: &Pass, name: &str) -> bool {
    pass.stages.iter().any(|path| match games_shader(tree, tree.release, path) {
        Some(games) => games.variables().any(|variable| variable.name == name),
        None => tree.mentions(&tree.closure(path), name),
    })
}

/// The game's shaders make constants of some uniforms, and drop others.
fn review_lost(tree: &mut Tree, effect: &Effect, pass: &Pass, listed: &ListedUniform) {
    let name = listed.name.as_str();
    let games = pass.stages.iter().filter_map(|path| games_shader(tree, tree.previous, path));
    let was_games =
        games.flat_map(|shader| shader.variables()).any(|variable| variable.name == name);
    if was_games && pass.values(name).is_some_and(|values| values != listed.values) {
        let change = format!("the game's shader for this pass has no uniform `{name}`");
        effect.flag(tree, name, &change, "give the pass a shader of your own that has it");
    }
}

fn write_in_defines(tree: &mut Tree, path: &str, passes: &[&Pass]) {
    let mut lists =
        passes.iter().flat_map(|pass| &pass.program).map(|program| &program.config.defines);
    let Some(defines) = lists.next() else { return };
    if lists.any(|other| other != defines) {
        let advice = "it now has those of its first pass: make a copy of it for each of the others";
        tree.flag(path, &[], "post passes cannot give this shader different `defines`", advice);
    }
    tree.edit(path, |rewrite| {
        for define in defines {
            rewrite.insert_at_top(&define_line(define));
        }
    });
}

/// Has the vertex stage at `path` see `Position` in pixels still.
fn scale_position(tree: &mut Tree, path: &str) {
    let closure = tree.closure(path);
    let scale = match position_type(tree, &closure).as_deref() {
        Some("vec2") => "OutSize",
        Some("vec3") => "vec3(OutSize, 1.0)",
        Some(_) => "vec4(OutSize, 1.0, 1.0)",
        None => return,
    };
    if !tree.declares(&closure, "OutSize") {
        tree.edit(path, |rewrite| declare(rewrite, "uniform vec2 OutSize;"));
    }
    tree.edit_each(&closure, |rewrite| {
        let model = rewrite.model;
        for token in model.mentions("Position").map(|mention| mention.token) {
            let after: Vec<&str> = model.words(token + 1..token + 5).collect();
            let is_whole_term = matches!(model.word_before(token), "=" | "(" | ",");
            match after[..] {
                [".", "xy", "/", "OutSize"] if is_whole_term && model.word(token + 5) != "." => {
                    rewrite.replace(token..token + 5, "Position.xy");
                }
                [".", "xy", "," | ")" | ";", _] if is_whole_term => {
                    rewrite.insert_after(token + 2, " * OutSize");
                }
                _ => rewrite.replace_word(token, format!("(Position * {scale})")),
            }
        }
    });
}
