//! 1.21.6: a pass's uniforms move into blocks, and the sizes of its pictures into `SamplerInfo`.
//!
//! Each stage file gets a block of its own, so that it serves all its passes whatever its partner.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use super::{
    Effect, Pass, effects, games_shader, json_type, numbers, own_effects, own_stages, target_json,
};
use crate::game::{Numeric, Stage};
use crate::pack::Id;
use crate::port::blocks::is_loose;
use crate::port::tree::{Tree, stem};

/// As the game's own shaders write it. On OpenGL both stages have to agree.
pub const SAMPLER_INFO: &str =
    "layout(std140) uniform SamplerInfo {\n    vec2 OutSize;\n    vec2 InSize;\n};";

/// A block that the port writes for one of the pack's stages.
struct OwnBlock {
    name: String,
    members: Vec<OwnMember>,
}

struct OwnMember {
    ty: String,
    /// The name that passes give it values by.
    old_name: String,
    name: String,
}

pub fn convert(tree: &mut Tree) {
    let effects = effects(tree);
    let mut blocks = BTreeMap::<&str, OwnBlock>::new();
    let mut stages = own_stages(tree, &effects, Stage::Fragment).into_iter().collect::<Vec<_>>();
    stages.extend(own_stages(tree, &effects, Stage::Vertex));
    for (path, passes) in &stages {
        blocks.insert(path, plan(tree, path, passes, &blocks));
    }
    // Stages may share an include, so each learns what it needs before any is edited.
    let declarations: Vec<String> = stages
        .iter()
        .map(|(path, passes)| declarations(tree, path, passes, &blocks[path]))
        .collect();
    for ((path, passes), lines) in stages.iter().zip(declarations) {
        replace_uniforms(tree, path, passes, &blocks[path]);
        if !lines.is_empty() {
            tree.edit(path, |rewrite| rewrite.insert_at_top(&lines));
        }
    }
    for effect in &effects {
        write_effect(tree, effect, &blocks);
    }
}

/// The block for the loose uniforms of the stage at `path` that any of `passes` sets.
fn plan(tree: &Tree, path: &str, passes: &[&Pass], earlier: &BTreeMap<&str, OwnBlock>) -> OwnBlock {
    let partners: Vec<&String> = passes.iter().flat_map(|pass| &pass.stages).collect();
    let games = partners.iter().filter_map(|partner| games_shader(tree, tree.release, partner));
    let mut taken = BTreeSet::new();
    for block in games.flat_map(|shader| &shader.blocks) {
        taken.insert(block.name.as_str());
        taken.extend(block.members.iter().map(|member| member.name.as_str()));
    }
    for block in partners.iter().filter_map(|partner| earlier.get(partner.as_str())) {
        taken.insert(&block.name);
        taken.extend(block.members.iter().map(|member| member.name.as_str()));
    }
    // Two blocks of one program may not share a name, nor that of a member.
    let prefix = if Stage::of_path(path) == Some(Stage::Vertex) { "Vertex" } else { "Fragment" };
    let free =
        |name: &str| if taken.contains(name) { format!("{prefix}{name}") } else { name.to_owned() };

    let closure = tree.closure(path);
    let mut members: Vec<OwnMember> = Vec::new();
    for uniform in closure.iter().flat_map(|path| tree.files[path].model.globals()) {
        let name = &uniform.name;
        let is_set = passes.iter().any(|pass| pass.values(name).is_some() && !pass.is_size(name));
        let is_own = is_loose(uniform) && tree.previous.loose_uniform(name).is_none();
        let fits = json_type(&uniform.ty).is_some() && uniform.length.is_none();
        if is_set && is_own && fits && members.iter().all(|member| member.old_name != *name) {
            members.push(OwnMember {
                ty: uniform.ty.clone(),
                old_name: name.clone(),
                name: free(name),
            });
        }
    }
    // Up to 26.2 the game misplaces a scalar that follows a `vec3`.
    members.sort_by_key(|member| Numeric::named(&member.ty).map(|ty| ty.rows * ty.columns));
    OwnBlock { name: free(&block_name(path)), members }
}

/// `BoxBlurConfig` for `box_blur.fsh`, after the game's own.
fn block_name(path: &str) -> String {
    let words = stem(path).split(|letter: char| !letter.is_ascii_alphanumeric());
    let capitalised = words.filter_map(|word| {
        let (first, rest) = word.split_at_checked(1)?;
        Some(first.to_ascii_uppercase() + rest)
    });
    let name = capitalised.collect::<String>();
    format!("{}Config", name.trim_start_matches(|letter: char| letter.is_ascii_digit()))
}

/// The sampler of each input but `In`, by the name of its size.
fn samplers_by_size<'a>(passes: &[&'a Pass]) -> BTreeMap<&'a str, &'a str> {
    let inputs = passes.iter().flat_map(|pass| &pass.read.inputs);
    let others = inputs.filter(|input| input.size_uniform != "InSize");
    others.map(|input| (input.size_uniform.as_str(), input.sampler.as_str())).collect()
}

fn declarations(tree: &Tree, path: &str, passes: &[&Pass], block: &OwnBlock) -> String {
    let closure = tree.closure(path);
    let reads = |name: &str| {
        let mut declared = closure.iter().filter_map(|path| tree.files[path].model.global(name));
        declared.any(is_loose) && tree.mentions(&closure, name)
    };
    let mut lines = Vec::new();
    if reads("OutSize") || reads("InSize") {
        lines.push(SAMPLER_INFO.to_owned());
    }
    for (size, sampler) in samplers_by_size(passes) {
        if reads(size) {
            if !tree.declares(&closure, sampler) {
                lines.push(format!("uniform sampler2D {sampler};"));
            }
            // `SamplerInfo` has the others by their order, which may differ from pass to pass.
            lines.push(format!("#define {size} vec2(textureSize({sampler}, 0))"));
        }
    }
    if !block.members.is_empty() {
        let members =
            block.members.iter().map(|member| format!("    {} {};\n", member.ty, member.name));
        lines.push(format!(
            "layout(std140) uniform {} {{\n{}}};",
            block.name,
            members.collect::<String>()
        ));
    }
    lines.join("\n\n")
}

fn replace_uniforms(tree: &mut Tree, path: &str, passes: &[&Pass], block: &OwnBlock) {
    let closure = tree.closure(path);
    let is_replaced = |name: &str| {
        name == "InSize"
            || passes.iter().any(|pass| pass.is_size(name))
            || block.members.iter().any(|member| member.old_name == name)
    };
    tree.edit_each(&closure, |rewrite| {
        rewrite.remove_variables(|global| is_loose(global) && is_replaced(&global.name));
    });
    for member in block.members.iter().filter(|member| member.name != member.old_name) {
        tree.edit_each(&closure, |rewrite| rewrite.rename(&member.old_name, &member.name));
    }
}

fn write_effect(tree: &mut Tree, effect: &Effect, blocks: &BTreeMap<&str, OwnBlock>) {
    let mut json = effect.edited(|pass, json| {
        let mut filled = Map::new();
        let own = pass.stages.iter().filter_map(|path| blocks.get(path.as_str()));
        for block in own.filter(|block| !block.members.is_empty()) {
            let members = block
                .members
                .iter()
                .map(|member| member_json(&member.name, &member.ty, pass.values(&member.old_name)));
            filled.insert(block.name.clone(), members.collect());
        }
        json["uniforms"] = filled.into();
        fill_games_blocks(tree, pass, &pass.stages, json);
        if let Some(inputs) = json.get_mut("inputs").and_then(Value::as_array_mut) {
            inputs.sort_by_key(|input| input["sampler_name"] != "In");
        }
    });
    if let Some(targets) = json.get_mut("targets").and_then(Value::as_object_mut) {
        write_targets(effect, targets);
    }
    effect.save(tree, &json);
}

/// Writes each target anew, since the game used to take anything but a whole size for the screen's.
fn write_targets(effect: &Effect, written: &mut Map<String, Value>) {
    let remembered = effect.remembered_targets();
    for (key, json) in written {
        let Some(name) = Id::parse(key).map(|id| id.to_string()) else { continue };
        let Some(target) = effect.targets.iter().rfind(|target| target.name == name) else {
            continue;
        };
        *json = target_json(target);
        if remembered.contains(name.as_str()) {
            json["persistent"] = json!(true);
        }
    }
}

/// Gives the pass in `json` each block that it lacks for the game's shaders among `stages`.
pub(super) fn fill_games_blocks(tree: &Tree, pass: &Pass, stages: &[String], json: &mut Value) {
    let games = stages.iter().filter_map(|path| games_shader(tree, tree.release, path));
    for block in games.flat_map(|shader| &shader.blocks).filter(|block| block.name != "SamplerInfo")
    {
        let members = block.members.iter();
        let members =
            members.map(|member| member_json(&member.name, &member.ty, pass.values(&member.name)));
        if json["uniforms"][&block.name].is_null() {
            json["uniforms"][&block.name] = members.collect();
        }
    }
    if let Some(entries) = json.as_object_mut() {
        entries.retain(|key, value| key != "uniforms" || *value != json!({}));
    }
}

fn member_json(name: &str, ty: &str, given: Option<&[f32]>) -> Value {
    let count = Numeric::named(ty).map_or(1, |ty| ty.rows * ty.columns) as usize;
    let mut values = given.unwrap_or_default().to_vec();
    values.resize(count, 0.0);
    if ty == "mat4" {
        // A loose matrix is given by its columns, and one in a block by its rows (`ExtraCodecs.MATRIX4F`).
        values = glam::Mat4::from_cols_slice(&values).transpose().to_cols_array().to_vec();
    }
    let value = match &numbers(ty, &values)[..] {
        [only] => only.clone(),
        all => all.into(),
    };
    json!({ "name": name, "type": json_type(ty), "value": value })
}

/// 26.3 packs a scalar straight after a `vec3`, so a filler keeps each where the shader reads it.
pub fn keep_offsets(tree: &mut Tree) {
    for effect in own_effects(tree) {
        effect.rewrite(tree, |_, _, json| {
            let blocks =
                json.get_mut("uniforms").and_then(Value::as_object_mut).into_iter().flatten();
            for members in blocks.filter_map(|(_, members)| members.as_array_mut()) {
                for index in (1..members.len()).rev() {
                    let [before, here] = [index - 1, index].map(|at| members[at]["type"].as_str());
                    if matches!((before, here), (Some("vec3" | "ivec3"), Some("float" | "int"))) {
                        members.insert(index, member_json("Padding", "float", None));
                    }
                }
            }
        });
    }
}
