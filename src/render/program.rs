//! The game's pipelines with a pack's shaders, as far as its program JSON redefines them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::compiled::Compiled;
use super::gpu::Gpu;
use super::roles::Role;
use super::state::{ListedBlend, State};
use super::trial;
use super::uniforms::Given;
use crate::diagnostic::Span;
use crate::game::{Pipeline, Release, Words};
use crate::glsl::translate::{self, Loose, Stages};
use crate::glsl::{Sources, Unit};
use crate::pack::Stack;
use crate::pack::program::ProgramConfig;
use crate::{Diagnostic, Result, Rule};

/// A pipeline to build.
#[derive(Clone)]
pub struct Wanted {
    pub name: String,
    pub pipeline: Pipeline,
    /// The state that it is drawn in, unless a draw says otherwise.
    pub state: State,
    /// The samplers that read depth, or anything else that cannot be filtered.
    pub unfiltered: Vec<String>,
    /// Whether the rest is drawn if this cannot be.
    pub is_optional: bool,
}

impl Wanted {
    /// One of the game's own.
    pub fn named(release: &Release, name: &str, state: State) -> Result<Self> {
        let pipeline = release
            .pipeline(name)
            .ok_or_else(|| Diagnostic::error(format!("{release} has no pipeline `{name}`")))?;
        let (name, pipeline) = (name.into(), pipeline.clone());
        Ok(Self { name, pipeline, state, unfiltered: Vec::new(), is_optional: false })
    }

    /// `None` if the release has no pipeline for `role`.
    pub fn playing(release: &Release, role: Role) -> Option<Self> {
        let (name, state) = role.cast(release)?;
        Self::named(release, name, state).ok()
    }
}

pub struct Program {
    pub compiled: Arc<Compiled>,
    /// The state that it was wanted in.
    pub state: State,
    pub listed_blend: Option<ListedBlend>,
    /// One for each loose uniform of the shaders.
    feeds: Vec<Feed>,
    /// The names of the packs' files in it.
    files: HashSet<String>,
    has_run: AtomicBool,
}

/// What a loose uniform is set to. With neither, it keeps the value that the shader gives it.
#[derive(Default)]
struct Feed {
    /// The name of the game's value for it.
    games: Option<&'static str>,
    /// Its `values` in the program's JSON.
    listed: Option<Vec<f32>>,
}

pub struct Programs {
    pub gpu: Gpu,
    pub release: &'static Release,
    /// Why each optional program that is missing cannot be drawn.
    pub failures: Vec<Diagnostic>,
    /// The pipelines of those programs.
    pub failed: Vec<Pipeline>,
    by_name: HashMap<String, Program>,
    by_source: HashMap<Source, Built>,
    roles: HashMap<Role, &'static str>,
}

/// All that a [`Compiled`] depends on, so that pipelines and reloads can share it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Source {
    release: &'static Release,
    texts: [String; 2],
    attributes: Vec<String>,
    unfiltered: Vec<String>,
}

/// What a [`Source`] has come to.
#[derive(Clone)]
struct Built {
    stages: Arc<Stages>,
    compiled: Arc<Compiled>,
}

/// A pipeline with its stages found and preprocessed.
struct Prepared {
    wanted: Wanted,
    json: Option<ProgramConfig>,
    units: [Unit; 2],
    source: Source,
}

/// Puts prepared pipelines on the device.
struct Builder<'a> {
    gpu: &'a Gpu,
    sources: &'a Sources<'a>,
    previous: Option<&'a Programs>,
    is_trusted: bool,
}

impl Programs {
    /// `roles` are those that the wanted programs will be asked for by. Call it within the pool.
    pub fn new(
        gpu: &Gpu,
        stack: &Stack,
        mut wanted: Vec<Wanted>,
        roles: &[Role],
        previous: Option<&Self>,
        is_trusted: bool,
    ) -> Result<Self> {
        let (release, sources) = (stack.release, Sources::new(stack));
        wanted.sort_by(|one, other| one.name.cmp(&other.name));
        wanted.dedup_by(|one, other| one.name == other.name);
        let prepared: Vec<Result<Prepared>> =
            wanted.par_iter().map(|wanted| Prepared::new(&sources, wanted)).collect();

        let distinct: HashMap<&Source, &Prepared> =
            prepared.iter().flatten().map(|prepared| (&prepared.source, prepared)).collect();
        let builder = Builder { gpu, sources: &sources, previous, is_trusted };
        let compile =
            |(source, prepared): (&Source, &Prepared)| (source.clone(), builder.build(prepared));
        let compiled: HashMap<Source, Result<_>> = distinct.into_par_iter().map(compile).collect();

        let (mut by_name, mut failures) = (HashMap::new(), Vec::<Diagnostic>::new());
        let mut failed = Vec::new();
        for (wanted, prepared) in wanted.iter().zip(prepared) {
            let program = prepared.and_then(|prepared| {
                Ok(prepared.finish(compiled[&prepared.source].clone()?.compiled))
            });
            match program {
                Ok(program) => _ = by_name.insert(wanted.name.clone(), program),
                Err(error) if !wanted.is_optional => return Err(error),
                Err(error) => {
                    failed.push(wanted.pipeline.clone());
                    if failures.iter().all(|known| known.span != error.span) {
                        failures.push(error.note("what it draws is left out of the picture"));
                    }
                }
            }
        }
        let cast = |&role: &Role| Some((role, role.cast(release)?.0));
        let by_source =
            compiled.into_iter().filter_map(|(source, made)| Some((source, made.ok()?)));
        Ok(Self {
            gpu: gpu.clone(),
            release,
            failures,
            failed,
            by_name,
            by_source: by_source.collect(),
            roles: roles.iter().filter_map(cast).collect(),
        })
    }

    pub fn find(&self, name: &str) -> Option<&Program> {
        self.by_name.get(name)
    }

    pub fn playing(&self, role: Role) -> Option<&Program> {
        self.find(self.roles.get(&role)?)
    }

    /// The names of the packs' files that some draw has run.
    pub fn files_run(&self) -> HashSet<&str> {
        let run = self.by_name.values().filter(|program| program.has_run.load(Ordering::Relaxed));
        run.flat_map(|program| &program.files).map(String::as_str).collect()
    }
}

impl Prepared {
    fn new(sources: &Sources, wanted: &Wanted) -> Result<Self> {
        let (release, mut wanted, mut json) = (sources.stack.release, wanted.clone(), None);
        if release.loader.program_json.is_some() {
            let json = json.insert(ProgramConfig::core(sources.stack, &wanted.name)?);
            wanted.pipeline.vertex = json.vertex.value.to_string();
            wanted.pipeline.fragment = json.fragment.value.to_string();
            wanted.pipeline.defines = Words(json.defines.clone());
        }
        let units = translate::units(sources, &wanted.pipeline)?;
        let source = Source {
            release,
            texts: units.each_ref().map(|unit| unit.text.clone()),
            attributes: wanted.pipeline.attributes.to_vec(),
            unfiltered: wanted.unfiltered.clone(),
        };
        Ok(Self { wanted, json, units, source })
    }

    fn finish(&self, compiled: Arc<Compiled>) -> Program {
        let (release, json) = (self.source.release, self.json.as_ref());
        let applies_blend = release.loader.program_json.is_some_and(|rules| rules.applies_blend);
        let files = self.units.iter().flat_map(Unit::files).filter(|file| !file.is_vanilla);
        Program {
            state: self.wanted.state,
            listed_blend: json.filter(|_| applies_blend).map(|json| ListedBlend(json.blend)),
            feeds: compiled.loose.iter().map(|loose| Feed::of(loose, release, json)).collect(),
            files: files.map(|file| file.name.clone()).collect(),
            has_run: AtomicBool::new(false),
            compiled,
        }
    }
}

impl Builder<'_> {
    fn build(&self, prepared: &Prepared) -> Result<Built> {
        let Prepared { wanted, units, source, .. } = prepared;
        if let Some(known) = self.previous.and_then(|previous| previous.by_source.get(source)) {
            return Ok(known.clone());
        }
        let stages = translate::compile(units, &wanted.pipeline, self.sources)?;
        // An edit to an include changes the text of all that import it, but the code of few.
        for (known, built) in self.previous.iter().flat_map(|previous| &previous.by_source) {
            if *built.stages == stages && known.unfiltered == source.unfiltered {
                return Ok(built.clone());
            }
        }
        let program = stages.link().map_err(|refusal| refusal.explain(units))?;
        let from_pack = units.iter().rfind(|unit| unit.is_touched());
        let refusal = |cause: String| {
            let message = format!("{} cannot run the pipeline `{}`", self.gpu.name, wanted.name);
            let file = from_pack.unwrap_or(&units[1]).file();
            Rule::Preview.error(message).at(Span::of_file(&file.name)).note(cause)
        };
        if from_pack.is_some() && !self.is_trusted {
            let hint = "a newer graphics driver may be able to run it";
            trial::ask(&stages).map_err(|cause| refusal(cause).hint(hint))?;
        }
        let compiled = Compiled::new(
            self.gpu,
            program,
            wanted.state,
            stages.reversed_depth,
            &wanted.unfiltered,
        );
        Ok(Built { stages: Arc::new(stages), compiled: Arc::new(compiled.map_err(refusal)?) })
    }
}

impl Program {
    /// Whether no pack has a part in it.
    pub fn is_games_own(&self) -> bool {
        self.files.is_empty()
    }

    pub fn mark_as_run(&self) {
        self.has_run.store(true, Ordering::Relaxed);
    }

    /// The block that stands for the loose uniforms.
    pub fn loose_words(&self, given: Given) -> Vec<u32> {
        let slot = |feed: &Feed| {
            let games = feed.games.and_then(|name| given.get(name));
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
