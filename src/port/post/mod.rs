//! Post effects, whose JSON has had four formats, and the shaders of their passes.

pub mod blocks;
pub mod ids;
pub mod inputs;
pub mod loose;
pub mod reviews;
pub mod vertices;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value};

use super::file::{File, stand_in};
use super::tree::{Tree, games_file};
use crate::game::tables::VanillaShader;
use crate::game::{Release, Stage};
use crate::glsl::model::Storage;
use crate::pack::Id;
use crate::pack::post::{self, PostEffect, Shaders};
use crate::pack::program::ProgramConfig;

/// An effect that the pack has a part in, as it was on the release before.
struct Effect {
    /// Such as `transparency`.
    name: String,
    path: String,
    /// The pack's JSON, or else the game's.
    file: File,
    targets: Vec<post::Target>,
    passes: Vec<Pass>,
}

struct Pass {
    read: post::Pass,
    /// The path of each stage.
    stages: [String; 2],
    /// Up to 1.21.4.
    program: Option<Program>,
}

struct Program {
    path: String,
    config: ProgramConfig,
}

/// The effects that the game runs, and whose JSON, programs or shaders the pack has. One that cannot
/// be read is left for the final check to report.
fn effects(tree: &Tree) -> Vec<Effect> {
    let (release, folder) = (tree.previous, tree.previous.loader.post.folder);
    let is_for_post =
        |path: &String| !path.contains("/shaders/core/") && !path.contains("/shaders/include/");
    if !tree.files.keys().any(is_for_post) {
        return Vec::new();
    }
    let stack = tree.stack(release);
    let pass = |read: post::Pass| {
        let (ids, program) = match &read.shaders {
            Shaders::Stages { vertex, fragment } => {
                ([vertex, fragment].map(|id| id.value.clone()), None)
            }
            Shaders::Program(id) => {
                let config = ProgramConfig::read(&stack, id).ok()?;
                let ids = Stage::BOTH.map(|stage| config.stage(stage).value.clone());
                (ids, Some(Program { path: id.file("shaders/", ".json"), config }))
            }
        };
        let stages = Stage::BOTH.map(|stage| ids[stage as usize].stage_file(stage));
        Some(Pass { read, stages, program })
    };
    let effect = |path: String| {
        let id = Id::of_file(&path, folder, ".json")?;
        release.effect_targets(&id.to_string())?;
        let PostEffect { targets, passes } = PostEffect::read(&stack.find(&path)?, release).ok()?;
        let passes = passes.into_iter().map(pass).collect::<Option<_>>()?;
        let file = tree.files.get(&path).cloned().or_else(|| stand_in(release, &path))?;
        Some(Effect { name: id.path, path, file, targets, passes })
    };
    let effects = stack.list(folder).into_iter().filter_map(effect);
    effects.filter(|effect| effect.paths().any(|path| tree.has(path))).collect()
}

/// The effects whose JSON is the pack's.
fn own_effects(tree: &Tree) -> Vec<Effect> {
    effects(tree).into_iter().filter(|effect| tree.has(&effect.path)).collect()
}

/// Each of the pack's stage files of kind `stage`, with the passes that use it.
fn own_stages<'a>(
    tree: &Tree,
    effects: &'a [Effect],
    stage: Stage,
) -> BTreeMap<&'a str, Vec<&'a Pass>> {
    let mut users = BTreeMap::<_, Vec<_>>::new();
    for pass in effects.iter().flat_map(|effect| &effect.passes) {
        if tree.has(pass.stage(stage)) {
            users.entry(pass.stage(stage)).or_default().push(pass);
        }
    }
    users
}

/// The game's own shader at `path`, unless the pack has one in its place.
fn games_shader(tree: &Tree, release: &Release, path: &str) -> Option<&'static VanillaShader> {
    if tree.has(path) { None } else { games_file(release, path) }
}

/// The type that a vertex stage, made of `files`, gives the attribute `Position`.
fn position_type(tree: &Tree, files: &[String]) -> Option<String> {
    let position = files.iter().find_map(|path| tree.files[path].model.global("Position"))?;
    (position.storage == Storage::In).then(|| position.ty.clone())
}

/// The name for a GLSL type in an effect's JSON, if it can hold that type (`UniformValue.Type`).
fn json_type(ty: &str) -> Option<&str> {
    match ty {
        "mat4" => Some("matrix4x4"),
        "int" | "ivec3" | "float" | "vec2" | "vec3" | "vec4" => Some(ty),
        _ => None,
    }
}

/// A target's JSON, with no more than the sides that it has.
fn target_json(target: &post::Target) -> Value {
    let mut json = Map::new();
    for (key, side) in [("width", target.width), ("height", target.height)] {
        if let Some(side) = side {
            json.insert(key.into(), side.into());
        }
    }
    json.into()
}

/// `values` as JSON, with no more digits than the author gave them.
fn numbers(ty: &str, values: &[f32]) -> Vec<Value> {
    let number = |value: &f32| match ty {
        "int" | "ivec3" => Value::from(*value as i32),
        _ => value.to_string().parse::<f64>().map_or(Value::Null, Value::from),
    };
    values.iter().map(number).collect()
}

impl Effect {
    /// Its JSON, and the programs and the stages of its passes.
    fn paths(&self) -> impl Iterator<Item = &String> {
        let of_passes = self
            .passes
            .iter()
            .flat_map(|pass| pass.program.iter().map(|program| &program.path).chain(&pass.stages));
        [&self.path].into_iter().chain(of_passes)
    }

    /// Its JSON, with what `edit` makes of each pass.
    fn edited(&self, mut edit: impl FnMut(&Pass, &mut Value)) -> Value {
        let mut json = self.file.json();
        let written = json.get_mut("passes").and_then(Value::as_array_mut).into_iter().flatten();
        self.passes.iter().zip(written).for_each(|(pass, json)| edit(pass, json));
        json
    }

    /// Puts its JSON into `tree`, with what `edit` makes of each pass.
    fn rewrite(&self, tree: &mut Tree, mut edit: impl FnMut(&mut Tree, &Pass, &mut Value)) {
        let json = self.edited(|pass, json| edit(tree, pass, json));
        self.save(tree, &json);
    }

    /// The same, but an effect of the game's stays the game's unless `edit` changes it.
    fn amend(&self, tree: &mut Tree, mut edit: impl FnMut(&mut Tree, &Pass, &mut Value)) {
        let json = self.edited(|pass, json| edit(tree, pass, json));
        if json != self.file.json() {
            self.save(tree, &json);
        }
    }

    fn save(&self, tree: &mut Tree, json: &Value) {
        let is_unchanged = tree.has(&self.path) && *json == self.file.json();
        if !is_unchanged {
            tree.files.insert(self.path.clone(), self.file.with_json(json));
        }
    }

    /// Leaves something for a person, in the first of its files that the author wrote.
    fn flag(&self, tree: &mut Tree, phrase: &str, change: &str, advice: &str) {
        let mut files = self.paths().filter_map(|path| tree.files.get(path));
        if let Some(file) = files.find(|file| !file.origins.is_empty()).cloned() {
            tree.flag_file(&file, &[&format!("\"{phrase}\"")], change, advice);
        }
    }

    /// Its own targets that a pass reads before any has written them, and so from the last frame.
    fn remembered_targets(&self) -> BTreeSet<&str> {
        let (mut written, mut remembered) = (BTreeSet::new(), BTreeSet::new());
        for pass in &self.passes {
            let read = pass.read.read_targets().map(|name| name.as_str());
            remembered.extend(read.filter(|name| !written.contains(name)));
            written.insert(pass.read.output.as_str());
        }
        let is_own = |name: &&str| self.targets.iter().any(|target| target.name == *name);
        remembered.intersection(&written).copied().filter(is_own).collect()
    }
}

impl Pass {
    fn stage(&self, stage: Stage) -> &str {
        &self.stages[stage as usize]
    }

    /// The numbers that the pass gives the uniform `name`, loose or in any block.
    fn values(&self, name: &str) -> Option<&[f32]> {
        let members = self.read.blocks.iter().flat_map(|block| &block.members);
        let mut uniforms = self.read.uniforms.iter().chain(members);
        let uniform =
            uniforms.rfind(|uniform| uniform.name.as_deref().is_some_and(|own| own == name))?;
        Some(&uniform.values[..]).filter(|values| !values.is_empty())
    }

    /// Whether the game puts the size of the output or of an input into the uniform `name`.
    fn is_size(&self, name: &str) -> bool {
        name == "OutSize" || self.read.inputs.iter().any(|input| input.size_uniform == name)
    }
}
