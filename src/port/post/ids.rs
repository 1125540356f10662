//! 1.21.2: effects move to `post_effect/`, and name their programs and targets by id.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use super::{Effect, Pass, Program, effects, games_shader, own_stages, target_json};
use crate::game::Stage;
use crate::pack::post::{Input, MAIN, Source};
use crate::port::blocks::is_loose;
use crate::port::file::{File, stand_in};
use crate::port::tree::{SHADERS, Tree, is_json, stem};
use crate::rewrite::free_name;

const OLD_PROGRAMS: &str = "assets/minecraft/shaders/program/";

/// `Time` ran from 0 to 1 each second, and `GameTime` does so in 1,200 seconds.
const TIME: &str = "fract(GameTime * 1200.0)";

pub fn convert(tree: &mut Tree) {
    let effects = effects(tree);
    effects.iter().for_each(|effect| review(tree, effect));
    let mut converted = BTreeMap::new();
    for effect in &effects {
        let path = format!("assets/minecraft/post_effect/{}.json", effect.name);
        converted.insert(path, effect.file.with_json(&effect_json(tree, effect)));
        for pass in &effect.passes {
            let Some(program) = &pass.program else { continue };
            if tree.has(&program.path) || pass.stages.iter().any(|stage| tree.has(stage)) {
                converted
                    .entry(moved(&program.path))
                    .or_insert_with(|| program_file(tree, pass, program));
            }
        }
    }
    for stage in Stage::BOTH {
        for (path, passes) in own_stages(tree, &effects, stage) {
            converted.insert(moved(path), stage_file(tree, path, &passes));
        }
    }
    // An old effect stays in the pack, where it would be read in place of the program of its name.
    let old_effects = format!("{SHADERS}post/");
    for path in tree.files.keys().filter(|path| path.starts_with(&old_effects)) {
        if is_json(path)
            && let Some(games) = stand_in(tree.release, path)
        {
            converted.entry(path.clone()).or_insert(games);
        }
    }
    tree.files.retain(|path, _| !path.starts_with(&old_effects) && !path.starts_with(OLD_PROGRAMS));
    tree.files.extend(converted);
}

fn moved(path: &str) -> String {
    path.replacen(OLD_PROGRAMS, &format!("{SHADERS}post/"), 1)
}

/// The new id of the program or the stage at the old `path`.
fn id_of(path: &str) -> String {
    let name = path.trim_start_matches(OLD_PROGRAMS);
    format!("minecraft:post/{}", name.rsplit_once('.').map_or(name, |(name, _)| name))
}

fn review(tree: &mut Tree, effect: &Effect) {
    for program in effect.passes.iter().flat_map(|pass| &pass.program) {
        if mixes_with_target(&program.config.json.to_value()["blend"]) {
            let advice = "read the other picture as an input, and mix the two in the shader";
            tree.flag(
                &program.path,
                &["\"blend\""],
                "a post pass replaces its target, and has no `blend`",
                advice,
            );
        }
    }
    let remembered = effect.remembered_targets().into_iter();
    for name in remembered.filter(|name| games_target(effect, name).is_none()) {
        let change = format!("the target `{name}` may not keep its picture from frame to frame");
        let advice = "try it on 1.21.2 to 1.21.5; from 1.21.6 the port marks it `persistent`";
        effect.flag(tree, name, &change, advice);
    }
}

/// Whether `blend` is other than the two that the game's own post programs have.
fn mixes_with_target(blend: &Value) -> bool {
    let words = ["func", "srcrgb", "dstrgb"].map(|key| blend[key].as_str());
    !matches!(
        words,
        [None | Some("add"), None | Some("one"), None | Some("zero")]
            | [None | Some("add"), Some("srcalpha"), Some("1-srcalpha")]
    )
}

/// The id of a target that the game used to look up by name among the effect's own (`LevelRenderer`).
fn games_target(effect: &Effect, name: &str) -> Option<String> {
    let path = match (effect.name.as_str(), name) {
        (_, MAIN) => "main",
        ("entity_outline", "final") => "entity_outline",
        ("transparency", "itemEntity") => "item_entity",
        ("transparency", "translucent" | "particles" | "weather" | "clouds") => name,
        _ => return None,
    };
    Some(format!("minecraft:{path}"))
}

/// A legal id for each of the effect's own targets, unlike one another and any of the game's.
fn own_targets<'a>(tree: &Tree, effect: &'a Effect) -> BTreeMap<&'a str, String> {
    let games =
        tree.release.effect_targets(&effect.name).into_iter().flat_map(|names| names.iter());
    let mut taken: BTreeSet<String> = games.cloned().collect();
    let mut ids = BTreeMap::new();
    for target in
        effect.targets.iter().filter(|target| games_target(effect, &target.name).is_none())
    {
        let is_illegal = |letter: char| !letter.is_ascii_alphanumeric() && !"_-.".contains(letter);
        let legal = target.name.to_ascii_lowercase().replace(is_illegal, "_");
        let id = free_name(&legal, "_", |id| taken.insert(id.to_owned()));
        ids.insert(target.name.as_str(), id);
    }
    ids
}

fn effect_json(tree: &Tree, effect: &Effect) -> Value {
    let ids = own_targets(tree, effect);
    let target_id = |name: &str| {
        games_target(effect, name)
            .or_else(|| ids.get(name).cloned())
            .unwrap_or_else(|| name.to_owned())
    };
    let mut targets = Map::new();
    for target in &effect.targets {
        if let Some(id) = ids.get(target.name.as_str()) {
            targets.insert(id.clone(), target_json(target));
        }
    }
    let old = effect.file.json();
    let passes = effect.passes.iter().enumerate().map(|(index, pass)| {
        let inputs = pass.read.inputs.iter();
        let inputs = inputs
            .map(|input| input_json(input, &input_name(tree, pass, &input.sampler), &target_id));
        let mut json = json!({
            "program": pass.program.as_ref().map(|program| id_of(&program.path)),
            "inputs": inputs.collect::<Value>(),
            "output": target_id(&pass.read.output),
        });
        if !pass.read.uniforms.is_empty() {
            json["uniforms"] = old["passes"][index]["uniforms"].clone();
        }
        json
    });
    json!({ "targets": targets, "passes": passes.collect::<Value>() })
}

fn input_json(input: &Input, name: &str, target_id: &impl Fn(&str) -> String) -> Value {
    let mut json = json!({ "sampler_name": name });
    match &input.source {
        Source::Target { name, is_depth } => {
            json["target"] = json!(target_id(name));
            if *is_depth {
                json["use_depth_buffer"] = json!(true);
            }
        }
        Source::Texture { file, width, height } => {
            let path = file.trim_start_matches("assets/minecraft/textures/effect/");
            json["location"] = json!(format!("minecraft:{}", path.trim_end_matches(".png")));
            json["width"] = json!(width);
            json["height"] = json!(height);
        }
    }
    if input.is_bilinear {
        json["bilinear"] = json!(true);
    }
    json
}

/// The `sampler_name` for the old `sampler`. The game adds `Sampler` or `Size` to it.
fn input_name(tree: &Tree, pass: &Pass, sampler: &str) -> String {
    let fragment = pass.stage(Stage::Fragment);
    let is_games_transparency =
        stem(fragment) == "transparency" && games_shader(tree, tree.previous, fragment).is_some();
    let name = match sampler.strip_suffix("Sampler").unwrap_or(sampler) {
        "Diffuse" if is_games_transparency => "Main",
        "DiffuseDepth" if is_games_transparency => "MainDepth",
        // This keeps `InSize` as it is.
        "Diffuse" => "In",
        "In" | "Out" | "Screen" | "" => return format!("Aux{sampler}"),
        name => name,
    };
    name.to_owned()
}

/// The new name of each sampler and size of `pass`, by its old one.
fn new_names(tree: &Tree, pass: &Pass) -> BTreeMap<String, String> {
    let mut names = BTreeMap::new();
    for input in &pass.read.inputs {
        let name = input_name(tree, pass, &input.sampler);
        names.insert(input.sampler.clone(), format!("{name}Sampler"));
        names.insert(input.size_uniform.clone(), format!("{name}Size"));
    }
    names
}

fn program_file(tree: &Tree, pass: &Pass, program: &Program) -> File {
    let mut names = new_names(tree, pass);
    names.insert("Time".into(), "GameTime".into());
    let mut json = program.config.json.to_value();
    json["vertex"] = json!(id_of(pass.stage(Stage::Vertex)));
    json["fragment"] = json!(id_of(pass.stage(Stage::Fragment)));
    if let Some(entries) = json.as_object_mut() {
        entries.retain(|key, _| key != "blend" && key != "attributes");
    }
    for key in ["samplers", "uniforms"] {
        for entry in json.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten() {
            if let Some(name) = entry["name"].as_str().and_then(|name| names.get(name)) {
                entry["name"] = json!(name);
            }
        }
    }
    tree.files.get(&program.path).cloned().unwrap_or_else(|| File::new("")).with_json(&json)
}

fn stage_file(tree: &mut Tree, path: &str, passes: &[&Pass]) -> File {
    let mut names = BTreeMap::new();
    for (old, new) in passes.iter().flat_map(|pass| new_names(tree, pass)).collect::<Vec<_>>() {
        let is_used = tree.mentions(&[path.to_owned()], &old);
        if *names.entry(old.clone()).or_insert(new.clone()) != new && is_used {
            let change = format!(
                "`{old}` is named after its input, which has different names in different passes"
            );
            tree.flag(path, &[&old], &change, "give that input one name in every pass");
        }
    }
    tree.files[path].edited(|rewrite| {
        let model = rewrite.model;
        for (old, new) in names.iter().filter(|(old, new)| old != new) {
            rewrite.rename(old, new);
        }
        if let Some(time) = model.global("Time").filter(|time| is_loose(time)) {
            rewrite.replace_word(time.token, "GameTime");
            rewrite.replace_uses("Time", TIME);
        }
    })
}
