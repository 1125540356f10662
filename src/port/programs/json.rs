//! Program JSON: kept in step with the game's up to 1.21.4, and then written into the shaders.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::fold::{self, Source};
use crate::game::{Pipeline, Stage};
use crate::pack::program::ProgramConfig;
use crate::pack::{Id, Stack, Vanilla};
use crate::port::blocks::is_loose;
use crate::port::condition::{define_line, flags, name_of};
use crate::port::file::{File, stand_in};
use crate::port::imports::make_absolute;
use crate::port::tree::{SHADERS, Tree, games_file, stem};
use crate::port::values::literal;

const STAGE_KEYS: [&str; 2] = ["vertex", "fragment"];

pub fn path(program: &str) -> String {
    format!("{SHADERS}core/{program}.json")
}

/// Gives the program `new` the pack's JSON for `old`, pointed at the copies of its stages.
pub fn copy(tree: &mut Tree, old: &str, new: &str) {
    let file = &tree.files[&path(old)];
    let mut config = file.json();
    for key in STAGE_KEYS {
        if let Some(start) = config[key].as_str().and_then(|name| name.strip_suffix(old))
            && matches!(start, "" | "minecraft:core/")
        {
            config[key] = json!(format!("{start}{new}"));
        }
    }
    tree.files.insert(path(new), file.with_json(&config));
}

/// Adds each entry of `other`'s list under `key` whose name `config` lacks.
fn add_missing(config: &mut Value, other: &Value, key: &str, is_wanted: &dyn Fn(&str) -> bool) {
    let mut entries = config[key].as_array().cloned().unwrap_or_default();
    let known = entries.len();
    for entry in other[key].as_array().into_iter().flatten() {
        let is_new = entries.iter().all(|listed| listed["name"] != entry["name"]);
        if is_new && entry["name"].as_str().is_some_and(is_wanted) {
            entries.push(entry.clone());
        }
    }
    if entries.len() > known {
        config[key] = entries.into();
    }
}

/// Makes each program's JSON name the pack's stages, and list all that both of its stages use.
pub fn update(tree: &mut Tree) {
    let (before, release) = (tree.stack(tree.previous), tree.release);
    let Some(rules) = release.loader.program_json else { return };
    for name in release.pipelines().flat_map(|pipeline| pipeline.names.iter()) {
        let Some(games) = stand_in(release, &path(name)).map(|file| file.json()) else { continue };
        let Ok(old) = ProgramConfig::core(&before, name) else { continue };
        let stages = Stage::BOTH.map(|stage| old.stage(stage).stage_file(stage));
        let own = tree.files.get(&path(name)).cloned();
        if own.is_none() && !stages.iter().any(|stage| tree.has(stage)) {
            continue;
        }
        let start = own.as_ref().map_or(games.clone(), File::json);
        let mut config = start.clone();
        let mut needs_defines = false;
        for (stage, key) in Stage::BOTH.into_iter().zip(STAGE_KEYS) {
            let (id, file) = (old.stage(stage), &stages[stage as usize]);
            let is_there = tree.has(file) || games_file(release, file).is_some();
            config[key] = match (is_there, rules.names_stages_by_id) {
                (false, _) => games[key].clone(),
                (true, true)
                    if start[key].as_str().and_then(Id::parse).as_ref() == Some(&id.value) =>
                {
                    continue;
                }
                (true, true) => json!(id.to_string()),
                (true, false) => json!(id.path.trim_start_matches("core/")),
            };
            needs_defines |= !is_there;
        }
        if needs_defines && config["defines"].is_null() && !games["defines"].is_null() {
            config["defines"] = games["defines"].clone();
        }
        let closure: Vec<String> = stages.iter().flat_map(|stage| tree.closure(stage)).collect();
        let has_games_stage = !stages.iter().all(|stage| tree.has(stage));
        for key in ["samplers", "uniforms"] {
            let is_used = |name: &str| tree.mentions(&closure, name);
            add_missing(&mut config, &games, key, &|name| has_games_stage || is_used(name));
            add_missing(&mut config, &old.json.to_value(), key, &is_used);
        }
        let applied_blend =
            tree.previous.loader.program_json.is_some_and(|rules| rules.applies_blend);
        let usual = ProgramConfig::core(&Stack::new(&[], &Vanilla::built_in(tree.previous)), name);
        if applied_blend
            && !rules.applies_blend
            && old.blend.is_some()
            && usual.is_ok_and(|usual| usual.blend != old.blend)
        {
            let advice = "the game now blends in its own way: make the effect part of the colour that your shader writes";
            tree.flag(&path(name), &["\"blend\""], "a program's `blend` is ignored", advice);
        }
        if config != start {
            let file = own.unwrap_or_else(|| File::new(""));
            tree.files.insert(path(name), file.with_json(&config));
        }
    }
}

/// Renames a uniform in the shaders and in the JSON that lists it.
pub fn rename_uniform(tree: &mut Tree, old: &str, new: &str) {
    for stage in tree.stages() {
        tree.make_room(&stage, &BTreeSet::from([new.to_owned()]));
    }
    tree.edit_all(|rewrite| rewrite.rename(old, new));
    for (_, file) in tree.files.iter_mut().filter(|(path, _)| path.ends_with(".json")) {
        let renamed = file.text().replace(&format!("\"{old}\""), &format!("\"{new}\""));
        if renamed != file.text() {
            *file = file.with_text(renamed);
        }
    }
}

/// 1.21.5: moves each program's stages to the names that its pipeline uses, with what its JSON
/// gave them written in as constants and macros.
pub fn dissolve(tree: &mut Tree) {
    let before = tree.stack(tree.previous);
    let mut configs: Vec<(&Pipeline, &String, ProgramConfig)> = Vec::new();
    for games in tree.previous.pipelines() {
        for name in games.names.iter() {
            if let Ok(config) = ProgramConfig::core(&before, name) {
                configs.push((games, name, config));
            }
        }
    }
    if configs.iter().any(|(_, name, _)| tree.has(&path(name))) {
        make_absolute(tree);
    }
    let (mut targets, mut constants) = (BTreeMap::<&str, Vec<Source>>::new(), BTreeSet::new());
    for (games, name, config) in &configs {
        let bodies = Stage::BOTH.map(|stage| {
            let path = config.stage(stage).stage_file(stage);
            let file = tree.files.get(&path)?;
            let settings = settings(tree, &path, games, config, &mut constants);
            Some(
                file.edited(|rewrite| settings.iter().for_each(|line| rewrite.insert_at_top(line))),
            )
        });
        // The lightmap has the vertex stage of another program.
        let source = Source { name: name.to_string(), flags: flags(games), bodies };
        targets.entry(stem(&games.fragment)).or_default().push(source);
    }
    for (target, sources) in targets {
        fold::fold(tree, target, sources);
    }
    let core_stages =
        tree.stages().into_iter().filter(|path| path.starts_with(&format!("{SHADERS}core/")));
    let paths: Vec<String> = core_stages.flat_map(|stage| tree.closure(&stage)).collect();
    tree.edit_each(&paths, |rewrite| {
        rewrite.remove_variables(|global| is_loose(global) && constants.contains(&global.name));
    });
}

/// The lines that give the stage at `path` what `config` did, and that its pipeline will not.
fn settings(
    tree: &Tree,
    path: &str,
    games: &Pipeline,
    config: &ProgramConfig,
    constants: &mut BTreeSet<String>,
) -> Vec<String> {
    let (closure, mut lines) = (tree.closure(path), Vec::new());
    let is_asked = |define: &&String| tree.mentions(&closure, name_of(define));
    for define in
        games.defines.iter().filter(is_asked).filter(|define| !config.defines.contains(define))
    {
        lines.push(format!("#undef {}", name_of(define)));
    }
    for define in config.defines.iter().filter(is_asked).filter(|define| !games.defines.has(define))
    {
        lines.push(define_line(define));
    }
    let globals = closure.iter().flat_map(|path| tree.files[path].model.globals());
    let mut seen = BTreeSet::new();
    for uniform in globals.filter(|global| is_loose(global) && global.length.is_none()) {
        let name = &uniform.name;
        let is_games = tree.release.loose_uniform(name).is_some() || games.uniforms.has(name);
        let listed = config.uniforms.iter().find(|listed| listed.name.value == *name);
        if is_games || (listed.is_none() && uniform.value.is_some()) || !seen.insert(name) {
            continue;
        }
        constants.insert(name.clone());
        if tree.mentions(&closure, name) {
            let values = listed.map_or(&[][..], |listed| &listed.values);
            lines.push(format!("const {} {name} = {};", uniform.ty, literal(&uniform.ty, values)));
        }
    }
    lines
}
