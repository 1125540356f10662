//! Post effects from 1.21.2 (`PostChainConfig`, `UniformValue`).

use std::collections::HashMap;

use super::by_name::loose_uniform;
use super::effect::{
    Input, Pass, PostEffect, Shaders, Source, Target, Uniform, UniformBlock, to_floats,
};
use crate::game::PostFormat;
use crate::pack::json::{Entry, Json, Located};
use crate::{Diagnostic, Result};

/// A word that `type` takes.
struct Type {
    word: &'static str,
    glsl: &'static str,
    count: usize,
}

const TYPES: [Type; 7] = [
    Type { word: "int", glsl: "int", count: 1 },
    Type { word: "ivec3", glsl: "ivec3", count: 3 },
    Type { word: "float", glsl: "float", count: 1 },
    Type { word: "vec2", glsl: "vec2", count: 2 },
    Type { word: "vec3", glsl: "vec3", count: 3 },
    Type { word: "vec4", glsl: "vec4", count: 4 },
    Type { word: "matrix4x4", glsl: "mat4", count: 16 },
];

pub fn read(json: &Json, format: PostFormat) -> Result<PostEffect> {
    let targets = json.optional("targets", Json::entries)?.unwrap_or_default();
    Ok(PostEffect {
        targets: targets.iter().map(|entry| target(entry, format)).collect::<Result<_>>()?,
        passes: json.each_of("passes", |json| pass(json, format))?,
    })
}

fn target(Entry { key, value: json }: &Entry, format: PostFormat) -> Result<Target> {
    let name = key.to_id()?.to_string();
    if format != PostFormat::Blocks {
        // Whatever is not a whole size stands for the screen's.
        let side = |key| json.get(key)?.positive().ok();
        let (width, height) = side("width").zip(side("height")).unzip();
        return Ok(Target::of_size(name, width, height));
    }
    Ok(Target {
        name,
        width: json.optional("width", Json::positive)?,
        height: json.optional("height", Json::positive)?,
        is_persistent: json.optional("persistent", Json::flag)?.unwrap_or(false),
        clear_color: json.optional("clear_color", Json::color)?.unwrap_or_default(),
    })
}

fn pass(json: &Json, format: PostFormat) -> Result<Pass> {
    let id = |key| json.require(key)?.id();
    let shaders = match format {
        PostFormat::ProgramIds => Shaders::Program(id("program")?),
        _ => Shaders::Stages { vertex: id("vertex_shader")?, fragment: id("fragment_shader")? },
    };
    let mut pass = Pass {
        shaders,
        inputs: inputs(json)?,
        output: target_name(json.require("output")?)?,
        blocks: Vec::new(),
        uniforms: Vec::new(),
    };
    match format {
        PostFormat::Blocks => {
            let blocks = json.optional("uniforms", Json::entries)?.unwrap_or_default();
            pass.blocks = blocks.iter().map(block).collect::<Result<_>>()?;
        }
        PostFormat::LooseUniforms => pass.uniforms = json.each_of("uniforms", typed_uniform)?,
        _ => pass.uniforms = json.each_of("uniforms", loose_uniform)?,
    }
    Ok(pass)
}

fn inputs(pass: &Json) -> Result<Vec<Input>> {
    let mut places = HashMap::new();
    pass.each_of("inputs", |json| {
        let Located { value: name, span } = json.require("sampler_name")?.name()?;
        if let Some(first) = places.insert(name.clone(), span.clone()) {
            let error = Diagnostic::error(format!("two inputs of one pass are called `{name}`"));
            return Err(error.at(span).label(first, "the first").into());
        }
        // The game tries both kinds, and wants exactly one to fit (`Codec.xor`).
        let source = match (target_source(json), texture_source(json)) {
            (Ok(_), Ok(_)) => {
                let message = format!("the input `{name}` has both a `target` and a `location`");
                return Err(Diagnostic::error(message).at(span).into());
            }
            (Ok(source), _) | (_, Ok(source)) => source,
            (_, Err(error)) if json.get("location").is_some() => return Err(error),
            (Err(error), _) => return Err(error),
        };
        Ok(Input {
            sampler: format!("{name}Sampler"),
            size_uniform: format!("{name}Size"),
            source,
            is_bilinear: json.optional("bilinear", Json::flag)?.unwrap_or(false),
        })
    })
}

fn target_source(json: &Json) -> Result<Source> {
    Ok(Source::Target {
        name: target_name(json.require("target")?)?,
        is_depth: json.optional("use_depth_buffer", Json::flag)?.unwrap_or(false),
    })
}

fn texture_source(json: &Json) -> Result<Source> {
    let location = json.require("location")?;
    Ok(Source::Texture {
        file: location.locate(location.id()?.file("textures/effect/", ".png")),
        width: json.require("width")?.positive()?,
        height: json.require("height")?.positive()?,
    })
}

fn target_name(json: &Json) -> Result<Located<String>> {
    Ok(json.locate(json.id()?.to_string()))
}

fn block(entry: &Entry) -> Result<UniformBlock> {
    let members = entry.value.each(|json| {
        let (ty, value) = (type_of(json)?, json.require("value")?);
        let numbers =
            if ty.count == 1 { vec![value.number()?] } else { value.numbers(ty.count)? };
        Ok(Uniform {
            name: json.get("name").and_then(|name| name.name().ok()),
            ty: Some(ty.glsl),
            values: to_floats(numbers),
            span: json.span.clone(),
        })
    })?;
    Ok(UniformBlock { name: entry.key.clone(), members })
}

/// One with no values is set by the game.
fn typed_uniform(json: &Json) -> Result<Uniform> {
    Ok(Uniform {
        name: Some(json.require("name")?.name()?),
        ty: Some(type_of(json)?.glsl),
        values: to_floats(json.each_of("values", Json::number)?),
        span: json.span.clone(),
    })
}

fn type_of(uniform: &Json) -> Result<&'static Type> {
    let json = uniform.require("type")?;
    let word = json.one_of(&TYPES.map(|ty| ty.word))?;
    TYPES.iter().find(|ty| ty.word == word).ok_or_else(|| json.is_not("a type"))
}
