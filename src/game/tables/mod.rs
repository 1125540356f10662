//! Each release's pipelines, blocks and shaders, kept as data in the files beside this one.

use std::ops::Deref;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{Block, Release, Releases};

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let text = concat!(
        include_str!("blocks.toml"),
        include_str!("loose_uniforms.toml"),
        include_str!("names.toml"),
        include_str!("passes.toml"),
        include_str!("pipelines.toml"),
        include_str!("stages.toml"),
    );
    toml::from_str(text).expect("the built-in tables are valid")
});

#[derive(Deserialize)]
struct Tables {
    atlases: Table<Atlases>,
    blocks: Table<BlockRow>,
    effects: Table<Effects>,
    includes: Table<Include>,
    loose_uniforms: Table<LooseUniform>,
    passes: Table<Pass>,
    pipelines: Table<Pipeline>,
    stages: Table<VanillaStage>,
    successors: Table<Successor>,
}

#[derive(Deserialize)]
struct Table<T>(Vec<Row<T>>);

#[derive(Deserialize)]
struct Row<T> {
    releases: Releases,
    #[serde(flatten)]
    fact: T,
}

impl<T> Table<T> {
    fn of(&self, release: &Release) -> impl Iterator<Item = &T> + use<'_, T> {
        let release = Releases::from(release);
        self.0.iter().filter(move |row| !(row.releases & release).is_empty()).map(|row| &row.fact)
    }
}

/// A list, written with spaces between its items.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub struct Words(pub Vec<String>);

impl Words {
    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|known| known == word)
    }
}

impl From<String> for Words {
    fn from(text: String) -> Self {
        Self(text.split_whitespace().map(String::from).collect())
    }
}

impl Deref for Words {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.0
    }
}

/// Two shaders, and what the game supplies to them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Pipeline {
    /// The game's pipelines that compile alike.
    pub names: Words,
    /// An id such as `core/sky`.
    pub vertex: String,
    pub fragment: String,
    /// In the order of the vertex format.
    pub attributes: Words,
    /// Blocks, samplers and loose uniforms. Where programs have JSON, those that the game's lists.
    pub uniforms: Words,
    /// `NAME` or `NAME=value`.
    pub defines: Words,
    /// Whether the reload goes on if this fails to compile.
    pub optional: bool,
}

/// A loose uniform that the game sets in any program that lists it.
#[derive(Debug, Deserialize)]
pub struct LooseUniform {
    pub name: String,
    /// Its type in GLSL.
    #[serde(rename = "type")]
    pub ty: String,
    /// The draws that it is set for, where it is not set for all.
    pub only_for: Option<String>,
}

/// The interface of one of the game's shaders. `stages.toml` explains the notation.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct VanillaStage {
    pub file: String,
    pub imports: Vec<String>,
    pub inputs: Vec<String>,
    /// The inputs that the shader declares and never reads.
    pub unread: Vec<String>,
    pub outputs: Vec<String>,
    pub samplers: Vec<String>,
    pub blocks: Vec<String>,
    pub functions: Vec<String>,
    pub uses: Vec<String>,
}

/// One of the game's includes.
#[derive(Debug, Deserialize)]
pub struct Include {
    pub name: String,
    pub block: Option<String>,
    #[serde(default)]
    pub unguarded: bool,
}

/// A pass of one of the game's post effects.
#[derive(Debug, Deserialize)]
pub struct Pass {
    pub effect: String,
    pub vertex: String,
    pub fragment: String,
    pub inputs: Words,
    #[serde(default)]
    pub blocks: Vec<Block>,
}

#[derive(Deserialize)]
struct BlockRow {
    block: Block,
}

#[derive(Deserialize)]
struct Atlases {
    names: Words,
}

#[derive(Deserialize)]
struct Effects {
    names: Words,
    targets: Words,
}

#[derive(Deserialize)]
struct Successor {
    retired: Words,
    successor: String,
}

impl Release {
    pub fn pipelines(&self) -> impl Iterator<Item = &'static Pipeline> + use<> {
        TABLES.pipelines.of(self)
    }

    pub fn pipeline(&self, name: &str) -> Option<&'static Pipeline> {
        self.pipelines().find(|pipeline| pipeline.names.has(name))
    }

    pub fn blocks(&self) -> impl Iterator<Item = &'static Block> + use<> {
        TABLES.blocks.of(self).map(|row| &row.block)
    }

    pub fn block(&self, name: &str) -> Option<&'static Block> {
        self.blocks().find(|block| block.name == name)
    }

    pub fn loose_uniforms(&self) -> impl Iterator<Item = &'static LooseUniform> + use<> {
        TABLES.loose_uniforms.of(self)
    }

    pub fn loose_uniform(&self, name: &str) -> Option<&'static LooseUniform> {
        self.loose_uniforms().find(|uniform| uniform.name == name)
    }

    pub fn stages(&self) -> impl Iterator<Item = &'static VanillaStage> + use<> {
        TABLES.stages.of(self)
    }

    pub fn includes(&self) -> impl Iterator<Item = &'static Include> + use<> {
        TABLES.includes.of(self)
    }

    pub fn passes(&self) -> impl Iterator<Item = &'static Pass> + use<> {
        TABLES.passes.of(self)
    }

    pub fn atlases(&self) -> impl Iterator<Item = &'static str> + use<> {
        TABLES.atlases.of(self).flat_map(|atlases| atlases.names.iter().map(String::as_str))
    }

    /// The game's targets that the post effect `id` may use, or `None` if it is never run.
    pub fn effect_targets(&self, id: &str) -> Option<&'static Words> {
        let name = id.strip_prefix("minecraft:").unwrap_or(id);
        let named = |name| TABLES.effects.of(self).find(|effects| effects.names.has(name));
        named(name).or_else(|| named("*")).map(|effects| &effects.targets)
    }

    /// The shader in `core/` that took over from the one called `name`.
    pub fn successor(&self, name: &str) -> Option<&'static str> {
        let row = TABLES.successors.of(self).find(|row| row.retired.has(name))?;
        Some(&row.successor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_release_has_the_games_count_of_pipelines() {
        let count = |release: &Release| release.pipelines().map(|it| it.names.len()).sum();
        assert_eq!(Release::stable().map(count).collect::<Vec<usize>>(), [87, 87, 87, 195]);
    }

    #[test]
    fn every_pipeline_names_shaders_that_its_release_has() {
        for release in Release::all() {
            let has = |file: String| release.stages().any(|stage| stage.file == file);
            for Pipeline { names, vertex, fragment, .. } in release.pipelines() {
                assert!(has(format!("{vertex}.vsh")), "{release} {names:?}");
                assert!(has(format!("{fragment}.fsh")), "{release} {names:?}");
            }
        }
    }
}
