//! The game's pipelines with a pack's shaders, as far as its program JSON redefines them.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::compiled::Compiled;
use super::gpu::Gpu;
use super::state::{ListedBlend, State};
use super::uniforms::Uniforms;
use crate::diagnostic::Span;
use crate::game::{Pipeline, Release, Words};
use crate::glsl::Sources;
use crate::glsl::translate::{self, Loose};
use crate::pack::program::ProgramConfig;
use crate::pack::{Pack, Stack, Vanilla};
use crate::{Diagnostic, Result, Rule};

/// A pipeline to build, and the state that it will be drawn in.
#[derive(Clone)]
pub struct Wanted {
    pub name: String,
    pub pipeline: Pipeline,
    pub state: State,
    /// Shaders of the preview's own, which no pack overrides.
    pub own_shaders: Option<Pack>,
}

impl Wanted {
    /// One of the game's own.
    pub fn named(release: &Release, name: &str, state: State) -> Result<Self> {
        let pipeline = release
            .pipeline(name)
            .ok_or_else(|| Diagnostic::error(format!("{release} has no pipeline `{name}`")))?;
        Ok(Self { name: name.into(), pipeline: pipeline.clone(), state, own_shaders: None })
    }
}

pub struct Program {
    pub compiled: Arc<Compiled>,
    pub listed_blend: Option<ListedBlend>,
    /// One for each loose uniform of the shaders.
    feeds: Vec<Feed>,
    /// The release and the text that it was made from.
    source: (&'static Release, [String; 2]),
}

/// What a loose uniform is set to. With neither, it keeps the value that the shader gives it.
#[derive(Default)]
struct Feed {
    /// The name of the game's value for it.
    games: Option<&'static str>,
    /// Its `values` in the program's JSON.
    listed: Option<Vec<f32>>,
}

pub struct Programs(HashMap<String, Program>);

impl Programs {
    pub fn new(
        gpu: &Gpu,
        sources: &Sources,
        mut wanted: Vec<Wanted>,
        previous: Option<&Self>,
    ) -> Result<Self> {
        wanted.sort_by(|one, other| one.name.cmp(&other.name));
        wanted.dedup_by(|one, other| one.name == other.name);
        let build = |wanted: &Wanted| {
            let vanilla = Vanilla::built_in(sources.stack.release);
            let own_stack = wanted.own_shaders.clone().map(|pack| Stack::new(&[pack], &vanilla));
            let own_sources = own_stack.as_ref().map(Sources::new);
            let previous = previous.and_then(|programs| programs.find(&wanted.name));
            let program =
                Program::new(gpu, own_sources.as_ref().unwrap_or(sources), wanted, previous)?;
            Ok((wanted.name.clone(), program))
        };
        let built: Vec<Result<_>> = wanted.par_iter().map(build).collect();
        built.into_iter().collect::<Result<_>>().map(Self)
    }

    pub fn find(&self, name: &str) -> Option<&Program> {
        self.0.get(name)
    }

    /// One of those that were wanted.
    pub fn get(&self, name: &str) -> &Program {
        &self.0[name]
    }
}

impl Program {
    pub fn new(
        gpu: &Gpu,
        sources: &Sources,
        wanted: &Wanted,
        previous: Option<&Self>,
    ) -> Result<Self> {
        let release = sources.stack.release;
        let mut pipeline = wanted.pipeline.clone();
        let (mut json, mut listed_blend) = (None, None);
        if let Some(rules) = release.loader.program_json {
            let json = json.insert(ProgramConfig::core(sources.stack, &wanted.name)?);
            pipeline.vertex = json.vertex.value.to_string();
            pipeline.fragment = json.fragment.value.to_string();
            pipeline.defines = Words(json.defines.clone());
            listed_blend = rules.applies_blend.then_some(ListedBlend(json.blend));
        }

        let units = translate::units(sources, &pipeline)?;
        let source = (release, units.each_ref().map(|unit| unit.text.clone()));
        let compiled = match previous.filter(|previous| previous.source == source) {
            Some(previous) => previous.compiled.clone(),
            None => {
                let translated = translate::translate(&units, &pipeline, sources)?;
                let compiled =
                    Compiled::new(gpu, translated, wanted.state, release.sky.reversed_depth);
                Arc::new(compiled.map_err(|cause| {
                    let message = format!("{} cannot run the pipeline `{}`", gpu.name, wanted.name);
                    Rule::Preview
                        .error(message)
                        .at(Span::of_file(&units[1].file().name))
                        .note(cause)
                })?)
            }
        };
        let feeds = compiled.loose.iter().map(|loose| Feed::of(loose, release, json.as_ref()));
        Ok(Self { feeds: feeds.collect(), compiled, listed_blend, source })
    }

    /// The block that stands for the loose uniforms.
    pub fn loose_words(&self, uniforms: &Uniforms) -> Vec<u32> {
        let slot = |feed: &Feed| {
            let games = feed.games.and_then(|name| uniforms.get(name));
            Loose::slot(games.or(feed.listed.as_deref()))
        };
        self.feeds.iter().flat_map(slot).map(f32::to_bits).collect()
    }
}

impl Feed {
    /// OpenGL ignores a value of another type than the shader's.
    fn of(loose: &Loose, release: &Release, json: Option<&ProgramConfig>) -> Self {
        let games = release.loose_uniform(&loose.name);
        let games = games.filter(|known| known.ty == loose.ty && known.only_for.is_none());
        let games = games.map(|known| known.name.as_str());
        let Some(json) = json else { return Self { games, listed: None } };
        match json.uniforms.iter().rfind(|listed| listed.name.value == loose.name) {
            Some(listed) if listed.ty == Some(&loose.ty) => {
                Self { games, listed: Some(listed.values.clone()) }
            }
            _ => Self::default(),
        }
    }
}
