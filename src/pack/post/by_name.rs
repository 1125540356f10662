//! Post effects up to 1.21.1 (`PostChain.load`).

use std::collections::HashSet;

use super::effect::{Input, MAIN, Pass, PostEffect, Shaders, Source, Target, Uniform, to_floats};
use crate::pack::json::Json;
use crate::pack::program::stage_in;
use crate::{Diagnostic, Result};

pub fn read(json: &Json) -> Result<PostEffect> {
    json.entries()?;
    // The game passes over either key if it is no list.
    let items = |key| json.get(key).and_then(|list| list.list().ok()).unwrap_or_default();
    let mut names = HashSet::from([MAIN.to_owned()]);
    let mut targets = Vec::new();
    for json in items("targets") {
        let target = target(json)?;
        if !names.insert(target.name.clone()) && json.is_object() {
            let message = format!("the target `{}` is declared twice", target.name);
            return Err(Diagnostic::error(message).at(json.span.clone()).into());
        }
        targets.push(target);
    }
    let passes = items("passes").iter().map(|json| pass(json, &names)).collect::<Result<_>>()?;
    Ok(PostEffect { targets, passes })
}

fn target(json: &Json) -> Result<Target> {
    if !json.is_object() {
        return Ok(Target::of_size(json.string()?.into(), None, None));
    }
    let side = |key| json.optional(key, Json::positive);
    Ok(Target::of_size(json.require("name")?.string()?.into(), side("width")?, side("height")?))
}

fn pass(json: &Json, targets: &HashSet<String>) -> Result<Pass> {
    let mut inputs = vec![Input {
        sampler: "DiffuseSampler".into(),
        size_uniform: "InSize".into(),
        source: Source::Target { name: json.require("intarget")?.name()?, is_depth: false },
        is_bilinear: json.get("use_linear_filter").is_some_and(is_true),
    }];
    let others = json.optional("auxtargets", Json::list)?.unwrap_or_default();
    for (index, json) in others.iter().enumerate() {
        inputs.push(Input {
            sampler: json.require("name")?.string()?.into(),
            size_uniform: format!("AuxSize{index}"),
            source: auxiliary_source(json, targets)?,
            is_bilinear: json.get("bilinear").is_some_and(is_true),
        });
    }
    Ok(Pass {
        shaders: Shaders::Program(stage_in("program", json.require("name")?.name()?)?),
        inputs,
        output: json.require("outtarget")?.name()?,
        blocks: Vec::new(),
        uniforms: json.each_of("uniforms", loose_uniform)?,
    })
}

/// An `id` that is no target is a texture.
fn auxiliary_source(json: &Json, targets: &HashSet<String>) -> Result<Source> {
    let id = json.require("id")?;
    let depth_of = id.string()?.strip_suffix(":depth");
    let name = depth_of.unwrap_or(id.string()?);
    // One with no size is surely meant as a target.
    if depth_of.is_some() || targets.contains(name) || json.get("width").is_none() {
        return Ok(Source::Target { name: id.locate(name.into()), is_depth: depth_of.is_some() });
    }
    json.require("bilinear")?.primitive()?;
    Ok(Source::Texture {
        file: id.locate(format!("assets/minecraft/textures/effect/{name}.png")),
        width: json.require("width")?.at_least(0)?,
        height: json.require("height")?.at_least(0)?,
    })
}

/// `GsonHelper.getAsBoolean` takes a string too.
fn is_true(json: &Json) -> bool {
    json.primitive().is_ok_and(|text| text.eq_ignore_ascii_case("true"))
}

/// Values for a uniform of the pass's program.
pub fn loose_uniform(json: &Json) -> Result<Uniform> {
    let values = json.require("values")?;
    if values.list()?.len() > 4 {
        return Err(values.is_not("a list of at most 4 numbers"));
    }
    Ok(Uniform {
        name: Some(json.require("name")?.name()?),
        ty: None,
        values: to_floats(values.each(Json::number)?),
        span: json.span.clone(),
    })
}
