//! What a pass's shaders ask for, and the game stops giving or forgiving.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{effects, own_stages};
use crate::game::Stage;
use crate::glsl::model::Storage;
use crate::port::blocks::is_loose;
use crate::port::tree::Tree;
use crate::port::values::constant;

/// The game's values that a pass still gets from 1.21.6, in `Projection` and `Globals`.
const KEPT: [&str; 4] = ["ProjMat", "GameTime", "ScreenSize", "GlintAlpha"];

/// 1.21.6: puts a constant in place of each of the game's other uniforms.
pub fn replace_lost_uniforms(tree: &mut Tree) {
    let effects = effects(tree);
    let previous = tree.previous;
    let is_lost = |name: &str| previous.loose_uniform(name).is_some() && !KEPT.contains(&name);
    for stage in Stage::BOTH {
        for path in own_stages(tree, &effects, stage).into_keys() {
            let (model, closure) = (tree.files[path].model.clone(), tree.closure(path));
            for uniform in
                model.globals().filter(|global| is_loose(global) && is_lost(&global.name))
            {
                let name = &uniform.name;
                let is_read = tree.mentions(&closure, name);
                tree.edit(path, |rewrite| {
                    rewrite.remove_variables(|global| is_loose(global) && global.name == *name)
                });
                if is_read {
                    tree.edit(path, |rewrite| rewrite.insert_at_top(&constant(name, &uniform.ty)));
                    let advice = "it was replaced by a fixed value: have a core shader write it into a pixel that the pass reads";
                    tree.flag(path, &[name], &format!("a post pass does not get `{name}`"), advice);
                }
            }
        }
    }
}

/// 26.2: Vulkan refuses a sampler that the pass does not supply. On OpenGL such a sampler read the
/// first texture unit, so it is given the first input.
pub fn supply_samplers(tree: &mut Tree) {
    for effect in effects(tree) {
        effect.amend(tree, |tree, pass, json| {
            let files: Vec<String> =
                pass.stages.iter().flat_map(|stage| tree.closure(stage)).collect();
            let globals = files.iter().flat_map(|path| tree.files[path].model.globals());
            let samplers = globals
                .filter(|global| global.ty == "sampler2D" && global.storage == Storage::Uniform);
            let mut names: BTreeSet<&str> = samplers.map(|sampler| sampler.name.as_str()).collect();
            names.retain(|name| pass.read.inputs.iter().all(|input| input.sampler != *name));
            let Some(inputs) = json.get_mut("inputs").and_then(Value::as_array_mut) else {
                return;
            };
            let Some(first) = inputs.first().cloned() else { return };
            for name in names.into_iter().filter_map(|name| name.strip_suffix("Sampler")) {
                let mut input = first.clone();
                input["sampler_name"] = json!(name);
                inputs.push(input);
            }
        });
    }
}
