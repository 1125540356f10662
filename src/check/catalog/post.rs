//! Post effects: their targets and textures, and the program that each pass makes.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::config;
use super::program::{FedUniform, Program, own};
use super::untouched::Untouched;
use crate::check::{Effect, Log, textures};
use crate::diagnostic::{Span, quoted};
use crate::game::{Block, Member, Pipeline, PostFormat, Release, Std140, Words};
use crate::pack::json::Located;
use crate::pack::post::{MAIN, Pass, PostEffect, Shaders, Source};
use crate::pack::program::ProgramConfig;
use crate::pack::{Id, Resource, Stack};
use crate::{Diagnostic, Result, Rule};

const MAX_PASSES: usize = 1024;
/// The game's only texture for effects, which the stand-ins lack.
const GAMES_TEXTURE: &str = "assets/minecraft/textures/effect/dither.png";

pub fn programs(stack: &Stack, untouched: &Untouched, log: &mut Log) -> Vec<Program> {
    let folder = stack.release.loader.post.folder;
    let mut configs = HashMap::new();
    let mut programs = Vec::new();
    for path in stack.list(folder).into_iter().filter(|path| !untouched.effect_paths.contains(path))
    {
        if let (Some(id), Some(file)) = (Id::of_file(&path, folder, ".json"), stack.find(&path)) {
            programs.extend(Loading { stack, id, file, configs: &mut configs }.programs(log));
        }
    }
    programs
}

/// One effect, as the game loads it.
struct Loading<'a> {
    stack: &'a Stack,
    id: Id,
    file: Resource<'a>,
    /// The programs that passes have named so far.
    configs: &'a mut HashMap<Id, Result<ProgramConfig>>,
}

impl Loading<'_> {
    fn programs(&mut self, log: &mut Log) -> Vec<Program> {
        let rules = log.release.loader.post;
        let allowed = log.release.effect_targets(&self.id.to_string());
        if allowed.is_none() && !self.file.is_vanilla {
            let message = format!("the game never runs the post effect `{}`", self.id);
            log.add(Rule::UnusedOverride.warning(message).at(self.whole()), Effect::Skipped);
        }
        if allowed.is_none() && !rules.compiles_at_reload {
            return Vec::new();
        }
        let bad_effect = self.failure(rules.bad_effect_is_fatal && allowed.is_some());
        let effect = match self.read() {
            Ok(effect) => effect,
            // It may be written for later releases, and is no loss where it would not run anyway.
            Err(error) if allowed.is_none() && error.rule != Some(Rule::Limit) => {
                return Vec::new();
            }
            Err(error) => {
                log.add(*error, bad_effect);
                return Vec::new();
            }
        };
        if let Some(allowed) = allowed.filter(|_| !self.file.is_vanilla) {
            let errors = unknown_targets(&effect, allowed, log.release);
            let is_refused = !errors.is_empty();
            errors.into_iter().for_each(|error| log.add(error, bad_effect));
            if is_refused && !rules.compiles_at_reload {
                return Vec::new();
            }
            for pass in &effect.passes {
                self.check_inputs(pass, bad_effect, log);
            }
        }
        effect.passes.iter().filter_map(|pass| self.program(pass, bad_effect, log)).collect()
    }

    fn read(&self) -> Result<PostEffect> {
        let effect = PostEffect::read(&self.file, self.stack.release)?;
        if effect.passes.len() > MAX_PASSES {
            let message = format!("this effect has more than {MAX_PASSES} passes");
            return Err(Rule::Limit.error(message).at(self.whole()).into());
        }
        Ok(effect)
    }

    fn whole(&self) -> Span {
        Span::of_file(self.file.name())
    }

    /// An effect is put together when it is first used (`ShaderManager.getPostChain`).
    fn failure(&self, is_fatal: bool) -> Effect {
        let is_vital = self.stack.release.loader.post.vital_effects.contains(&&*self.id.path);
        if is_fatal || is_vital { Effect::PacksOffInPlay } else { Effect::Skipped }
    }

    fn check_inputs(&self, pass: &Pass, bad_effect: Effect, log: &mut Log) {
        for input in &pass.inputs {
            match &input.source {
                // OpenGL and Vulkan both leave it undefined, and the game does not look.
                Source::Target { name, is_depth: false } if name.value == pass.output.value => {
                    let warning = Rule::PostFeedback
                        .warning(format!("this pass reads `{}` while it draws into it", name.value))
                        .at(name.span.clone())
                        .label(pass.output.span.clone(), "it draws here")
                        .hint("draw into a target of the effect's own, and copy that back in a second pass");
                    log.add(warning, Effect::DrawsWrongly);
                }
                Source::Target { .. } => {}
                Source::Texture { file, .. } => self.check_texture(file, bad_effect, log),
            }
        }
    }

    fn check_texture(&self, path: &Located<String>, bad_effect: Effect, log: &mut Log) {
        if self.stack.find(path).is_some() {
            return textures::check_plain(self.stack, path, log);
        }
        if path.value == GAMES_TEXTURE {
            return;
        }
        let message = format!("there is no `{}`", path.value);
        // `PostChain.parsePassNode` throws. Later, `TextureManager` only logs (seen in the game).
        let (diagnostic, effect) = match log.release.loader.post.format {
            PostFormat::NamedPrograms => (Rule::PostTexture.error(message), bad_effect),
            _ => (Rule::PostTexture.warning(message), Effect::MissingTexture),
        };
        let hint = "an input's texture is named from `textures/effect`, and without `.png`";
        log.add(diagnostic.at(path.span.clone()).hint(hint), effect);
    }

    fn program(&mut self, pass: &Pass, bad_effect: Effect, log: &mut Log) -> Option<Program> {
        let rules = log.release.loader.post;
        let pipeline = Pipeline {
            names: Words(vec![self.id.to_string()]),
            attributes: Words(rules.has_position.then(|| "Position".into()).into_iter().collect()),
            ..Pipeline::default()
        };
        let mut program = Program::of_pipeline(Cow::Owned(pipeline));
        program.is_post = true;
        program.definition = own(&pass.output.span).map(|span| span.file);
        if !rules.compiles_at_reload {
            program.failure = self.failure(rules.bad_shader_is_fatal);
        }
        let samplers: Vec<String> = pass.inputs.iter().map(|input| input.sampler.clone()).collect();
        match &pass.shaders {
            Shaders::Stages { vertex, fragment } => {
                program.set_stages(vertex, fragment);
                program.pipeline.to_mut().uniforms = Words(samplers);
                match rules.format {
                    PostFormat::Blocks => supply_blocks(&mut program, pass, rules.pads_vectors),
                    _ => program.listed = loose_uniforms(pass),
                }
            }
            Shaders::Program(id) => {
                let stack = self.stack;
                let read = || config::resolved(ProgramConfig::read(stack, id)?, stack);
                let config = match self.configs.entry(id.value.clone()).or_insert_with(read) {
                    Ok(config) => config,
                    Err(error) => {
                        let span = error.span.clone().unwrap_or(id.span.clone());
                        log.add(error.clone().at(span), program.failure);
                        return None;
                    }
                };
                config::check_uniforms(config, log);
                unlisted_uniforms(pass, config).for_each(|error| log.add(error, bad_effect));
                program.configure(config);
                // A sampler that no input feeds is as good as missing.
                program.pipeline.to_mut().uniforms.0.retain(|name| samplers.contains(name));
            }
        }
        Some(program)
    }
}

/// `PostChain.load` refuses them. `allowed` holds the game's targets that this effect may use.
fn unknown_targets(effect: &PostEffect, allowed: &Words, release: &Release) -> Vec<Diagnostic> {
    let games: Vec<String> = match release.loader.post.format {
        PostFormat::NamedPrograms => vec![MAIN.into()],
        _ => allowed.iter().map(|name| format!("minecraft:{name}")).collect(),
    };
    let own = effect.targets.iter().map(|target| &target.name);
    let mut known: HashSet<&String> = own.clone().chain(&games).collect();
    let used = effect.passes.iter().flat_map(|pass| pass.read_targets().chain([&pass.output]));
    let mut errors = Vec::new();
    for name in used.filter(|name| known.insert(&name.value)).take(8) {
        // An id may be written without its namespace.
        let spellings = own.clone().chain(&games).flat_map(|name| {
            let is_id = release.loader.post.format != PostFormat::NamedPrograms;
            [name.as_str(), name.strip_prefix("minecraft:").filter(|_| is_id).unwrap_or(name)]
        });
        let error = Rule::PostTarget
            .error(format!("this effect has no target `{}`", name.value))
            .at(name.span.clone())
            .note(format!("it may use {} and what its own `targets` declares", quoted(&games, 8)));
        errors.push(error.respell(name.span.unquoted(), spellings));
    }
    errors
}

/// `PostChain.createPass` refuses to set a uniform that the program does not have.
fn unlisted_uniforms(pass: &Pass, config: &ProgramConfig) -> impl Iterator<Item = Diagnostic> {
    let listed: HashSet<&str> = config.uniforms.iter().map(|listed| listed.name.as_str()).collect();
    let names = pass.uniforms.iter().filter_map(|uniform| uniform.name.as_ref());
    names.filter_map(move |name| {
        if listed.contains(name.as_str()) {
            return None;
        }
        let program = config.json.span.file.short_name();
        let error =
            Rule::PostEffect.error(format!("`{program}` lists no uniform `{}`", name.value));
        Some(match own(&name.span) {
            Some(span) => error.at(span.clone()).respell(span.unquoted(), listed.iter().copied()),
            None => error.at(Span::of_file(&config.json.span.file.name)).note("the game sets it"),
        })
    })
}

/// Those that the pass lists, and the sizes and the projection that the game adds (`PostPass`).
fn loose_uniforms(pass: &Pass) -> Vec<FedUniform> {
    let games = |name: &str, ty: &str| FedUniform { name: name.into(), ty: ty.into(), span: None };
    let mut uniforms = vec![games("ProjMat", "mat4"), games("OutSize", "vec2")];
    uniforms.extend(pass.inputs.iter().map(|input| games(&input.size_uniform, "vec2")));
    for uniform in &pass.uniforms {
        if let (Some(name), Some(ty)) = (&uniform.name, uniform.ty) {
            uniforms.push(FedUniform { span: own(&name.span), ..games(name, ty) });
        }
    }
    uniforms
}

/// The pass's own blocks, and the size of its output and of each input (`PostPass`).
fn supply_blocks(program: &mut Program, pass: &Pass, pads_vectors: bool) {
    let block = |name: &str, members: Vec<[&str; 2]>| {
        let mut layout = Std140::default();
        let members = members.into_iter().filter_map(|[ty, name]| {
            let offset = layout.place(ty, None)?;
            layout.end += if pads_vectors && ty.ends_with("vec3") { 4 } else { 0 };
            Some(Member { ty: ty.into(), name: name.into(), offset })
        });
        Block { name: name.into(), members: members.collect() }
    };
    for own in &pass.blocks {
        let members = own.members.iter().map(|member| {
            [member.ty.unwrap_or_default(), member.name.as_ref().map_or("", |name| name.as_str())]
        });
        program.blocks.push(block(&own.name, members.collect()));
    }
    program.blocks.push(block("SamplerInfo", vec![["vec2", ""]; 1 + pass.inputs.len()]));
    let names = program.blocks.iter().map(|block| block.name.clone());
    let uniforms = &mut program.pipeline.to_mut().uniforms.0;
    uniforms.extend(names);
    uniforms.push("Globals".into());
}
