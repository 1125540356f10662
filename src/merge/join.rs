//! The JSON files of which the game reads every pack's, joined as the game joins them.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::layout::File;
use crate::diagnostic::{SourceFile, quoted};
use crate::pack::atlas;
use crate::pack::json::{Json, Syntax};
use crate::{Diagnostic, Result};

pub type Object = Map<String, Value>;

/// The most names that one remark lists.
const MOST_NAMED: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joined {
    Atlas,
    Font,
    Language,
    Sounds,
    BlockStates,
}

impl Joined {
    /// What the file at `path`, from `assets/` on, is.
    pub fn of(path: &str) -> Option<Self> {
        let (_namespace, rest) =
            path.strip_prefix("assets/")?.strip_suffix(".json")?.split_once('/')?;
        match rest.split_once('/') {
            None if rest == "sounds" => Some(Self::Sounds),
            Some(("atlases", _)) => Some(Self::Atlas),
            Some(("font", _)) => Some(Self::Font),
            Some(("lang", name)) if name != "deprecated" => Some(Self::Language),
            Some(("blockstates", _)) => Some(Self::BlockStates),
            _ => None,
        }
    }

    pub fn read(self, file: &File) -> Result<Object> {
        // The game skips only the pack whose definition is bad (`SpriteSourceList.load`).
        if self == Self::Atlas {
            atlas::read_sources(&file.resource().json(Syntax::Lenient)?).map_err(|error| {
                error.note("the game skips this file, and would skip all that is joined with it")
            })?;
        }
        read(file)
    }

    /// Adds `upper` to `lower`, and says what of `lower` the player no longer gets.
    pub fn join(self, lower: &mut Object, upper: Object) -> Option<String> {
        let (what, lost) = match self {
            Self::Atlas => ("sprites", join_atlas(lower, upper)),
            Self::Font => ("characters", join_font(lower, upper)),
            Self::Language => ("texts", replace_keys(lower, upper)),
            Self::Sounds => ("sounds", join_sounds(lower, upper)),
            Self::BlockStates => ("block states", join_block_states(lower, upper)),
        };
        (!lost.is_empty()).then(|| format!("the {what} {}", quoted(&lost, MOST_NAMED)))
    }
}

pub fn read(file: &File) -> Result<Object> {
    parse(&file.resource().text()?)
}

pub fn parse(text: &Arc<SourceFile>) -> Result<Object> {
    match Json::parse(text, Syntax::Any)?.to_value() {
        Value::Object(object) => Ok(object),
        _ => {
            Err(Diagnostic::cannot("merge", &text.name, "it has to be an object in `{` and `}`")
                .into())
        }
    }
}

fn take_list(object: &mut Object, key: &str) -> Vec<Value> {
    match object.get_mut(key).map(Value::take) {
        Some(Value::Array(list)) => list,
        _ => Vec::new(),
    }
}

/// Sources run in order, the lowest pack's first (`SpriteSourceList.load`).
fn join_atlas(lower: &mut Object, mut upper: Object) -> Vec<String> {
    let (mut sources, added) = (take_list(lower, "sources"), take_list(&mut upper, "sources"));
    let sprite = |source: &Value| {
        let name = source["sprite"].as_str().or(source["resource"].as_str())?;
        let is_single = source["type"].as_str()?.ends_with("single");
        is_single.then(|| name.trim_start_matches("minecraft:").to_owned())
    };
    let known: BTreeSet<_> = added.iter().map(Value::to_string).collect();
    let taken: BTreeSet<_> = added.iter().filter_map(sprite).collect();
    let differing = sources.iter().filter(|source| !known.contains(&source.to_string()));
    let lost = differing.filter_map(sprite).filter(|name| taken.contains(name)).collect();
    sources.extend(added);
    lower.insert("sources".into(), sources.into());
    lost
}

/// The first provider that has a character draws it, and the highest pack's come first
/// (`FontManager.prepare`).
fn join_font(lower: &mut Object, mut upper: Object) -> Vec<String> {
    let (mut below, mut providers) =
        (take_list(lower, "providers"), take_list(&mut upper, "providers"));
    let known: BTreeSet<_> = providers.iter().map(Value::to_string).collect();
    below.retain(|provider| !known.contains(&provider.to_string()));
    let (taken, wanted) = (characters(&providers), characters(&below));
    providers.append(&mut below);
    lower.insert("providers".into(), providers.into());
    taken
        .intersection(&wanted)
        .map(|&character| format!("U+{:04X}", u32::from(character)))
        .collect()
}

/// The characters that `providers` name one by one. Zero pads the rows of a bitmap.
fn characters(providers: &[Value]) -> BTreeSet<char> {
    let mut characters = BTreeSet::new();
    for provider in providers {
        let rows = provider["chars"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let spaces = provider["advances"].as_object().into_iter().flat_map(Map::keys);
        characters.extend(rows.chain(spaces.map(String::as_str)).flat_map(str::chars));
    }
    characters.remove(&'\0');
    characters
}

/// Gives the keys whose values changed.
fn replace_keys(lower: &mut Object, upper: Object) -> Vec<String> {
    let mut replaced = Vec::new();
    for (key, value) in upper {
        if lower.get(&key).is_some_and(|old| *old != value) {
            replaced.push(key.clone());
        }
        lower.insert(key, value);
    }
    replaced
}

/// An event gains the higher pack's sounds and keeps its subtitle, unless that pack says `replace`
/// (`SoundManager.Preparations.handleRegistration`).
fn join_sounds(lower: &mut Object, upper: Object) -> Vec<String> {
    let mut replacing = Object::new();
    for (name, mut event) in upper {
        let is_addition = event["replace"] != true;
        match (lower.get_mut(&name), &mut event) {
            (Some(Value::Object(known)), Value::Object(more)) if is_addition => {
                let sounds = [take_list(known, "sounds"), take_list(more, "sounds")].concat();
                known.insert("sounds".into(), sounds.into());
            }
            _ => _ = replacing.insert(name, event),
        }
    }
    replace_keys(lower, replacing)
}

/// A pack replaces only the states that it names (`BlockStateModelLoader`). One file may not name a
/// state twice, so variants are joined only where all of them go by the same properties.
fn join_block_states(lower: &mut Object, upper: Object) -> Vec<String> {
    if let (Some(mut joined), Some(added)) = (sorted_variants(lower), sorted_variants(&upper)) {
        let properties = |state: &String| -> Vec<String> {
            state.split(',').map(|pair| pair.split('=').next().unwrap_or(pair).into()).collect()
        };
        if joined.keys().chain(added.keys()).map(properties).collect::<BTreeSet<_>>().len() == 1 {
            let lost = replace_keys(&mut joined, added);
            lower.insert("variants".into(), joined.into());
            return lost;
        }
    }
    let lost = if *lower == upper { Vec::new() } else { lower.keys().cloned().collect() };
    *lower = upper;
    lost
}

/// The variants, with the properties of each in order, unless there is a `multipart` too.
fn sorted_variants(file: &Object) -> Option<Object> {
    if file.contains_key("multipart") {
        return None;
    }
    let variants = file.get("variants")?.as_object()?;
    let sorted = |state: &String| {
        let pairs: BTreeSet<_> = state.split(',').collect();
        Vec::from_iter(pairs).join(",")
    };
    Some(variants.iter().map(|(state, model)| (sorted(state), model.clone())).collect())
}

/// Adds to a program's JSON the uniforms and samplers that only `other` lists.
pub fn add_uniforms(program: &mut Object, other: &Object) {
    for key in ["samplers", "uniforms"] {
        let mut listed = take_list(program, key);
        let mut names: BTreeSet<_> = listed.iter().map(|entry| entry["name"].to_string()).collect();
        for entry in other.get(key).and_then(Value::as_array).into_iter().flatten() {
            if names.insert(entry["name"].to_string()) {
                listed.push(entry.clone());
            }
        }
        program.insert(key.into(), listed.into());
    }
}
