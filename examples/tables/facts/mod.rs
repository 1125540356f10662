//! The facts that a client jar holds, as rows of the tables.

mod json;
mod shader;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;

use serde::Serialize;
use serde_json::Value;
use skywright::game::tables::Atlas;
use skywright::game::{Release, Stage};
use skywright::glsl::Model;
use skywright::pack::Pack;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ASSETS: &str = "assets/minecraft/";

/// The rows of each table, by the table's name.
pub fn read(jar: &Pack, release: &Release) -> Result<BTreeMap<&'static str, BTreeSet<String>>> {
    let mut models = BTreeMap::new();
    let mut programs = Vec::new();
    let mut effects = Vec::new();
    let mut atlases = Vec::new();
    for path in jar.paths_under(ASSETS) {
        let inside = &path[ASSETS.len()..];
        let json_in = |folder| inside.strip_prefix(folder)?.strip_suffix(".json");
        if let Some(name) = json_in(release.loader.post.folder) {
            if release.effect_targets(name).is_some() {
                effects.push(json::effect(name, &parse(jar, path)?)?);
            }
        } else if let Some(file) = json_in("shaders/") {
            programs.push(json::program(file, &parse(jar, path)?)?);
        } else if let Some(name) = json_in("atlases/") {
            atlases.push(Atlas { name: name.to_owned() });
        } else if let Some(file) = inside.strip_prefix("shaders/")
            && (file.ends_with(".glsl") || Stage::of_path(file).is_some())
        {
            models.insert(file, Model::new(String::from_utf8_lossy(&jar.read(path)?)));
        }
    }
    Ok(BTreeMap::from([
        ("atlases", rows(&atlases)?),
        ("effects", rows(&effects)?),
        ("programs", rows(&programs)?),
        ("shaders", rows(&shader::read_all(&models)?)?),
    ]))
}

fn parse(jar: &Pack, path: &str) -> Result<Value> {
    Ok(serde_json::from_slice(&jar.read(path)?).map_err(|error| format!("{path}: {error}"))?)
}

fn rows(facts: &[impl Serialize]) -> Result<BTreeSet<String>> {
    facts.iter().map(|fact| Ok(serde_json::to_string(fact)?)).collect()
}
