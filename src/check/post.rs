//! Post effects: their JSON, their targets, and the pipeline that each pass makes.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Deserialize;

use super::programs::Program;
use super::{Effect, Log};
use crate::Rule;
use crate::diagnostic::{SourceFile, Span, quoted};
use crate::game::{Block, Member, Pipeline, Std140, Words};
use crate::pack::json::{self, Int};
use crate::pack::{Id, Stack};

#[derive(Deserialize)]
struct PostEffect {
    #[serde(default)]
    targets: BTreeMap<Id, Size>,
    #[serde(default)]
    passes: Vec<Pass>,
}

#[derive(Deserialize)]
struct Size {
    width: Option<Int>,
    height: Option<Int>,
}

#[derive(Deserialize)]
struct Pass {
    vertex_shader: Id,
    fragment_shader: Id,
    output: Id,
    #[serde(default)]
    inputs: Vec<Input>,
    #[serde(default)]
    uniforms: BTreeMap<String, Vec<Uniform>>,
}

#[derive(Deserialize)]
struct Input {
    sampler_name: String,
    target: Option<Id>,
    location: Option<Id>,
    #[serde(flatten)]
    size: Size,
}

/// The game matches these by order, and ignores their names.
#[derive(Deserialize)]
#[serde(tag = "type", content = "value", rename_all = "lowercase")]
#[expect(dead_code, reason = "values are read only to check their shape")]
enum Uniform {
    Int(f64),
    Ivec3([f64; 3]),
    Float(f64),
    Vec2([f64; 2]),
    Vec3([f64; 3]),
    Vec4([f64; 4]),
    Matrix4x4([f64; 16]),
}

impl Uniform {
    fn glsl_type(&self) -> &'static str {
        match self {
            Self::Int(_) => "int",
            Self::Ivec3(_) => "ivec3",
            Self::Float(_) => "float",
            Self::Vec2(_) => "vec2",
            Self::Vec3(_) => "vec3",
            Self::Vec4(_) => "vec4",
            Self::Matrix4x4(_) => "mat4",
        }
    }
}

/// Checks every effect's JSON, and gives the passes of those that the game can run.
pub fn programs(stack: &Stack, log: &mut Log) -> Vec<Program> {
    let quirks = log.release.quirks;
    let in_play = |is_fatal| if is_fatal { Effect::PacksOffInPlay } else { Effect::Skipped };
    let mut programs = Vec::new();
    for path in stack.list("post_effect/") {
        let (Some(id), Some(file)) =
            (Id::of_file(&path, "post_effect/", ".json"), stack.find(&path))
        else {
            continue;
        };
        let Some(allowed) = log.release.effect_targets(&id.to_string()) else {
            let warning =
                Rule::UnusedOverride.warning(format!("the game never runs the post effect `{id}`"));
            log.add(warning.at(Span::of_file(file.name())), Effect::Skipped);
            continue;
        };
        let effect = file.text().and_then(|file| {
            let effect: PostEffect = json::parse(&file, Rule::PostEffect)?;
            effect.validate(&file, allowed)?;
            Ok((effect, file))
        });
        match effect {
            Ok((effect, file)) => programs.extend(effect.passes.iter().map(|pass| Program {
                pipeline: Cow::Owned(pass.pipeline(&id)),
                blocks: pass.blocks(quirks.pads_post_vectors),
                failure: in_play(quirks.bad_post_shader_is_fatal),
                definition: Some(file.clone()).filter(|file| !file.is_vanilla),
            })),
            Err(error) => log.add(*error, in_play(quirks.bad_post_effect_is_fatal)),
        }
    }
    programs
}

/// Where `id` stands in `file`, with or without its namespace.
pub fn find_id(file: &Arc<SourceFile>, id: &Id) -> Span {
    Some(file.find(&format!("\"{id}\"")))
        .filter(|it| !it.range.is_empty())
        .unwrap_or_else(|| file.find(&format!("\"{}\"", id.path)))
}

impl PostEffect {
    fn validate(&self, file: &Arc<SourceFile>, allowed: &Words) -> crate::Result<()> {
        let refuse = |message: String, text: &str| {
            Err(Rule::PostEffect.error(message).at(file.find(&format!("\"{text}\""))).into())
        };
        let inputs = || self.passes.iter().flat_map(|pass| &pass.inputs);
        let sizes = self.targets.values().chain(inputs().map(|input| &input.size));
        if sizes.flat_map(|size| [size.width, size.height]).flatten().any(|side| side <= Int(0)) {
            return refuse("a width or a height is not positive".into(), "width");
        }
        for pass in &self.passes {
            let mut names = BTreeSet::new();
            for Input { sampler_name: name, target, location, size } in &pass.inputs {
                if target.is_some() == (location.is_some() && size.width.and(size.height).is_some())
                {
                    return refuse(
                        format!(
                            "the input `{name}` needs either `target`, or `location`, `width` and `height`"
                        ),
                        name,
                    );
                }
                if !names.insert(name) {
                    return refuse(format!("two inputs of one pass are called `{name}`"), name);
                }
            }
        }
        let mut targets = inputs()
            .filter_map(|it| it.target.as_ref())
            .chain(self.passes.iter().map(|it| &it.output));
        let is_known = |id: &&Id| {
            self.targets.contains_key(id) || (id.namespace == "minecraft" && allowed.has(&id.path))
        };
        let Some(unknown) = targets.find(|id| !is_known(id)) else { return Ok(()) };
        let error = Rule::PostTarget
            .error(format!("this effect has no target `{unknown}`"))
            .at(find_id(file, unknown));
        let error = error.note(format!(
            "it may use {} and what its own `targets` declares",
            quoted(allowed.iter(), 8)
        ));
        Err(error
            .suggest(
                &unknown.path,
                self.targets
                    .keys()
                    .map(|id| id.path.as_str())
                    .chain(allowed.iter().map(String::as_str)),
            )
            .into())
    }
}

impl Pass {
    fn pipeline(&self, effect: &Id) -> Pipeline {
        let samplers = self.inputs.iter().map(|input| format!("{}Sampler", input.sampler_name));
        let blocks = self.uniforms.keys().cloned().chain(["Globals".into(), "SamplerInfo".into()]);
        Pipeline {
            names: Words(vec![effect.to_string()]),
            vertex: self.vertex_shader.to_string(),
            fragment: self.fragment_shader.to_string(),
            uniforms: Words(samplers.chain(blocks).collect()),
            ..Pipeline::default()
        }
    }

    fn blocks(&self, pads_vectors: bool) -> Vec<Block> {
        let block = |name: &str, types: Vec<&str>| {
            let mut layout = Std140::default();
            let members = types.into_iter().filter_map(|ty| {
                let offset = layout.place(ty, None)?;
                layout.end += if pads_vectors && ty.ends_with("vec3") { 4 } else { 0 };
                Some(Member { ty: ty.into(), name: String::new(), offset })
            });
            Block { name: name.into(), members: members.collect() }
        };
        let own = self
            .uniforms
            .iter()
            .map(|(name, values)| block(name, values.iter().map(Uniform::glsl_type).collect()));
        own.chain([block("SamplerInfo", vec!["vec2"; 1 + self.inputs.len()])]).collect()
    }
}
