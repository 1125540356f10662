//! Each release's pipelines, programs and shaders, kept as rows in the files beside this one.
//!
//! Those in `jar/` are written by `cargo run --example tables`. The others hold what is known only
//! from the game's classes.

mod effect;
mod pipeline;
mod program;
mod shader;
mod state;
mod table;
#[cfg(test)]
mod tests;
mod words;

use std::sync::{LazyLock, OnceLock};

use serde::{Deserialize, Serialize};

pub use effect::{EffectInput, Pass, VanillaEffect};
pub use pipeline::{LooseUniform, Pipeline};
pub use program::{UniformValue, VanillaProgram};
pub use shader::{Guarded, Include, Signature, VanillaShader, Variable};
pub use state::{Channels, DepthTest, DrawState};
pub use table::rows;
pub use words::Words;

use super::{Block, Release};
use table::Table;

static ATLASES: Table<Atlas> = Table::new(include_str!("jar/atlases.txt"));
static EFFECTS: Table<VanillaEffect> = Table::new(include_str!("jar/effects.txt"));
static PROGRAMS: Table<VanillaProgram> = Table::new(include_str!("jar/programs.txt"));
static SHADERS: Table<VanillaShader> = Table::new(include_str!("jar/shaders.txt"));
static EFFECT_TARGETS: Table<EffectTargets> = Table::new(include_str!("effect_targets.txt"));
static FORMATS: Table<VertexFormat> = Table::new(include_str!("formats.txt"));
static LOOSE_UNIFORMS: Table<LooseUniform> = Table::new(include_str!("loose_uniforms.txt"));
static PIPELINES: Table<Pipeline> = Table::new(include_str!("pipelines.txt"));
static STATES: Table<DrawState> = Table::new(include_str!("states.txt"));
static SUCCESSORS: Table<Successor> = Table::new(include_str!("successors.txt"));

/// One of the game's atlases.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Atlas {
    pub name: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EffectTargets {
    names: Words,
    targets: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct VertexFormat {
    names: Words,
    attributes: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Successor {
    retired: Words,
    successor: String,
}

/// What is worked out from one release's rows, the first time that it is asked for.
#[derive(Default)]
struct Derived {
    program_pipelines: OnceLock<Vec<Pipeline>>,
    blocks: OnceLock<Vec<&'static Block>>,
    includes: OnceLock<Vec<Include>>,
}

impl Release {
    /// What a reload compiles. Where programs have JSON, these follow the game's own.
    pub fn pipelines(&self) -> impl Iterator<Item = &'static Pipeline> + use<> {
        let of_programs = self.derived().program_pipelines.get_or_init(|| self.program_pipelines());
        PIPELINES.of(self).chain(of_programs)
    }

    pub fn pipeline(&self, name: &str) -> Option<&'static Pipeline> {
        self.pipelines().find(|pipeline| pipeline.names.has(name))
    }

    /// How the pipeline `name` blends and tests depth. It is known from 1.21.6.
    pub fn state(&self, name: &str) -> Option<&'static DrawState> {
        STATES.of(self).find(|state| state.names.has(name))
    }

    /// The blocks that the game fills for its core shaders.
    pub fn blocks(&self) -> impl Iterator<Item = &'static Block> + use<> {
        let blocks = self.derived().blocks.get_or_init(|| {
            let shaders = self.shaders().filter(|shader| !shader.file.starts_with("post/"));
            let mut blocks: Vec<&Block> = shaders.flat_map(|shader| &shader.blocks).collect();
            blocks.sort_by_key(|block| &block.name);
            blocks.dedup();
            blocks
        });
        blocks.iter().copied()
    }

    pub fn block(&self, name: &str) -> Option<&'static Block> {
        self.blocks().find(|block| block.name == name)
    }

    pub fn loose_uniforms(&self) -> impl Iterator<Item = &'static LooseUniform> + use<> {
        LOOSE_UNIFORMS.of(self)
    }

    pub fn loose_uniform(&self, name: &str) -> Option<&'static LooseUniform> {
        self.loose_uniforms().find(|uniform| uniform.name == name)
    }

    /// The game's stage files and includes.
    pub fn shaders(&self) -> impl Iterator<Item = &'static VanillaShader> + use<> {
        SHADERS.of(self)
    }

    /// The game's shader at `file`, such as `core/sky.vsh` or `include/fog.glsl`.
    pub fn shader(&self, file: &str) -> Option<&'static VanillaShader> {
        self.shaders().find(|shader| shader.file == file)
    }

    pub fn stages(&self) -> impl Iterator<Item = &'static VanillaShader> + use<> {
        self.shaders().filter(|shader| shader.stage().is_some())
    }

    pub fn includes(&self) -> impl Iterator<Item = &'static Include> + use<> {
        let make = || self.shaders().filter_map(Include::of).collect();
        self.derived().includes.get_or_init(make).iter()
    }

    /// The game's program JSON, for core shaders and post effects alike.
    pub fn programs(&self) -> impl Iterator<Item = &'static VanillaProgram> + use<> {
        PROGRAMS.of(self)
    }

    /// The game's own post effects, less those that it never runs.
    pub fn effects(&self) -> impl Iterator<Item = &'static VanillaEffect> + use<> {
        EFFECTS.of(self)
    }

    pub fn atlases(&self) -> impl Iterator<Item = &'static str> + use<> {
        ATLASES.of(self).map(|atlas| atlas.name.as_str())
    }

    /// The game's targets that the post effect `id` may use, or `None` if it is never run.
    pub fn effect_targets(&self, id: &str) -> Option<&'static Words> {
        let name = id.strip_prefix("minecraft:").unwrap_or(id);
        let named = |name| EFFECT_TARGETS.of(self).find(|effects| effects.names.has(name));
        named(name).or_else(|| named("*")).map(|effects| &effects.targets)
    }

    /// The shader in `core/` that took over from the one called `name`.
    pub fn successor(&self, name: &str) -> Option<&'static str> {
        let row = SUCCESSORS.of(self).find(|row| row.retired.has(name))?;
        Some(&row.successor)
    }

    fn derived(&self) -> &'static Derived {
        static DERIVED: LazyLock<Vec<Derived>> =
            LazyLock::new(|| Release::all().map(|_| Derived::default()).collect());
        &DERIVED[self.index()]
    }

    fn program_pipelines(&self) -> Vec<Pipeline> {
        let formats: Vec<&VertexFormat> = FORMATS.of(self).collect();
        let pipelines = self.programs().filter_map(|program| {
            let name = program.file.strip_prefix("core/")?;
            let format = formats.iter().find(|format| format.names.has(name))?;
            let values = program.uniforms.iter().map(|uniform| &uniform.name);
            Some(Pipeline {
                names: Words(vec![name.to_owned()]),
                vertex: program.vertex.clone(),
                fragment: program.fragment.clone(),
                attributes: format.attributes.clone(),
                uniforms: program.samplers.iter().chain(values).collect(),
                defines: program.defines.clone(),
                optional: false,
            })
        });
        pipelines.collect()
    }
}
