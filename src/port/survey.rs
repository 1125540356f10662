//! What the pack's shaders come to in each pipeline, with imports expanded and macros applied.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::condition::{Flags, Split, flags, name_of};
use super::readings::Reading;
use super::tree::{Tree, games_file, stem};
use crate::game::{Pipeline, Release, Stage, Words};
use crate::glsl::{Interface, Model, Reader, Sources, Unit, Variable, Variant};
use crate::pack::post::{PostEffect, Shaders};
use crate::pack::program::ProgramConfig;
use crate::pack::{Id, Stack};

/// One of the game's pipelines as the pack has it, or a pass of a post effect.
#[derive(Clone)]
pub struct Program {
    pub pipeline: Pipeline,
    /// The path of each stage.
    pub paths: [String; 2],
    pub is_post: bool,
}

impl Program {
    fn new(pipeline: Pipeline, is_post: bool) -> Option<Self> {
        let path = |id: &str, stage: Stage| Some(Id::parse(id)?.stage_file(stage));
        let paths =
            [path(&pipeline.vertex, Stage::Vertex)?, path(&pipeline.fragment, Stage::Fragment)?];
        Some(Self { pipeline, paths, is_post })
    }

    /// Whether it, or one of its stages, is called `name`.
    pub fn is_called(&self, name: &str) -> bool {
        !self.is_post
            && (self.pipeline.names.has(name) || self.paths.iter().any(|path| stem(path) == name))
    }
}

fn with_config(pipeline: Pipeline, config: &ProgramConfig) -> Pipeline {
    Pipeline {
        vertex: config.vertex.to_string(),
        fragment: config.fragment.to_string(),
        defines: Words(config.defines.clone()),
        ..pipeline
    }
}

/// Everything that `stack`'s release compiles.
pub fn programs(stack: &Stack) -> Vec<Program> {
    let release = stack.release;
    let mut programs = Vec::new();
    for pipeline in release.pipelines() {
        if release.loader.program_json.is_none() {
            programs.extend(Program::new(pipeline.clone(), false));
            continue;
        }
        for name in pipeline.names.iter() {
            let Ok(config) = ProgramConfig::core(stack, name) else { continue };
            let named = Pipeline { names: Words(vec![name.clone()]), ..pipeline.clone() };
            programs.extend(Program::new(with_config(named, &config), false));
        }
    }
    for path in stack.list(release.loader.post.folder) {
        let Some(id) = Id::of_file(&path, release.loader.post.folder, ".json") else { continue };
        let name = id.to_string();
        if release.effect_targets(&name).is_none() {
            continue;
        }
        let Some(file) = stack.find(&path) else { continue };
        let Ok(effect) = PostEffect::read(&file, release) else { continue };
        for pass in effect.passes {
            let named = Pipeline { names: Words(vec![name.clone()]), ..Pipeline::default() };
            let pipeline = match pass.shaders {
                Shaders::Stages { vertex, fragment } => {
                    Pipeline { vertex: vertex.to_string(), fragment: fragment.to_string(), ..named }
                }
                Shaders::Program(id) => match ProgramConfig::read(stack, &id) {
                    Ok(config) => with_config(named, &config),
                    Err(_) => continue,
                },
            };
            programs.extend(Program::new(pipeline, true));
        }
    }
    programs
}

/// A token in one of the pack's files.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub path: String,
    pub token: usize,
}

/// One stage of one program, preprocessed.
#[derive(Clone)]
pub struct Shader {
    pub path: String,
    /// Whether the stage file is the pack's.
    pub is_own: bool,
    pub unit: Arc<Unit>,
    pub model: Arc<Model>,
    pub interface: Arc<Interface>,
}

impl Shader {
    /// Where the token on `line` was written, if that is in one of the pack's files.
    pub fn site(&self, tree: &Tree, line: usize) -> Option<Site> {
        let span = self.unit.span(line);
        if span.file.is_vanilla {
            return None;
        }
        let file = tree.files.get(&span.file.name)?;
        Some(Site { token: file.model.token_at(span.range.start)?, path: span.file.name.clone() })
    }

    /// Where the pack's code that this pipeline compiles mentions the global `name`.
    pub fn mentions(&self, tree: &Tree, name: &str) -> Vec<Site> {
        let lines = self.model.mentions(name).map(|mention| self.model.line(mention.token));
        lines.filter_map(|line| self.site(tree, line)).collect()
    }

    /// The location that the game's own version of this stage gives `name`.
    pub fn games_location(&self, tree: &Tree, name: &str) -> Option<u32> {
        let games = games_file(tree.release, &self.path)?;
        games.variables().find(|variable| variable.name == name)?.place
    }

    pub fn input(&self, name: &str) -> Option<&Variable> {
        self.interface.inputs.iter().find(|input| input.name == name)
    }

    pub fn output(&self, name: &str) -> Option<&Variable> {
        self.interface.outputs.iter().find(|output| output.name == name)
    }
}

/// A program that the pack has a part in.
pub struct Linked {
    pub program: Program,
    pub flags: Flags,
    pub vertex: Shader,
    pub fragment: Shader,
}

impl Linked {
    pub fn shaders(&self) -> [&Shader; 2] {
        [&self.vertex, &self.fragment]
    }
}

/// The programs that use the stage file of `shader`, by whether `test` holds for them.
pub fn split(survey: &[Linked], shader: &Shader, test: impl Fn(&Linked) -> bool) -> Split {
    let mut split = Split::default();
    for linked in survey.iter().filter(|linked| linked.program.paths.contains(&shader.path)) {
        split.add(linked.flags.clone(), test(linked));
    }
    split
}

impl Tree {
    /// The programs of `release` that have a stage file of the pack's.
    pub fn programs(&self, release: &'static Release) -> Vec<Program> {
        let mut programs = programs(&self.stack(release));
        programs.retain(|program| program.paths.iter().any(|path| self.has(path)));
        programs
    }

    /// The pack's stage files that the programs called any of `names` use, on `release`.
    pub fn stages_called(&self, release: &'static Release, names: &[&str]) -> BTreeSet<String> {
        let programs = self.programs(release).into_iter();
        let called = programs.filter(|program| names.iter().any(|name| program.is_called(name)));
        called.flat_map(|program| program.paths).filter(|path| self.has(path)).collect()
    }

    /// The programs that the pack has a part in. One that cannot be preprocessed is left for the
    /// final check to report.
    pub fn survey(&self) -> Vec<Linked> {
        let stack = self.stack(self.release);
        let sources = Sources::new(&stack);
        let copies_includes = self.files.keys().any(|path| self.is_games_include(path));
        let mut programs = programs(&stack);
        programs
            .retain(|program| copies_includes || program.paths.iter().any(|path| self.has(path)));
        let mut defines = BTreeMap::<&String, BTreeSet<&[String]>>::new();
        for program in &programs {
            for path in &program.paths {
                defines.entry(path).or_default().insert(&program.pipeline.defines);
            }
        }
        let variants =
            defines.into_par_iter().map(|(path, sets)| (path, self.variants(&sources, path, sets)));
        let variants: BTreeMap<_, _> = variants.collect();
        let link = |program: &Program| {
            let shader = |path| variants[path].get(&program.pipeline.defines[..]).cloned();
            let (vertex, fragment) = (shader(&program.paths[0])?, shader(&program.paths[1])?);
            let is_touched = vertex.unit.is_touched() || fragment.unit.is_touched();
            let (flags, program) = (flags(&program.pipeline), program.clone());
            is_touched.then_some(Linked { program, flags, vertex, fragment })
        };
        programs.iter().filter_map(link).collect()
    }

    /// The stage at `path` under each of the `sets` of defines. Those that differ only in what it
    /// never asks about share one reading.
    fn variants<'a>(
        &self,
        sources: &Sources,
        path: &str,
        sets: BTreeSet<&'a [String]>,
    ) -> BTreeMap<&'a [String], Shader> {
        let mut shaders: BTreeMap<&[String], Shader> = BTreeMap::new();
        let (Some(stage), Some(&backend)) =
            (Stage::of_path(path), self.release.loader.backends.last())
        else {
            return shaders;
        };
        let names: BTreeSet<&str> =
            sets.iter().copied().flatten().map(|define| name_of(define)).collect();
        let watched = Vec::from_iter(names);
        for set in sets {
            let is_alike = |(other, shader): &(&&[String], &Shader)| {
                let is_asked =
                    |define: &&String| shader.unit.asked.iter().any(|name| name == name_of(define));
                set.iter().filter(is_asked).eq(other.iter().filter(is_asked))
            };
            let known = shaders.iter().find(is_alike).map(|(_, shader)| shader.clone());
            let read = || {
                let defines: Vec<&str> = set.iter().map(String::as_str).collect();
                let variant = Variant {
                    stage,
                    backend,
                    reader: Reader::of(backend),
                    defines: &defines,
                    watched: &watched,
                };
                let Reading { unit, model, interface, .. } =
                    self.readings.of(sources, path, variant)?;
                Some(Shader { path: path.into(), is_own: self.has(path), unit, model, interface })
            };
            shaders.extend(known.or_else(read).map(|shader| (set, shader)));
        }
        shaders
    }
}
