//! The facts in the game's program JSON and post effects.

use serde_json::Value;
use skywright::game::Words;
use skywright::game::tables::{EffectInput, Pass, UniformValue, VanillaEffect, VanillaProgram};

use super::Result;

/// `file` is the JSON's path below `shaders/`, with no extension.
pub fn program(file: &str, json: &Value) -> Result<VanillaProgram> {
    let folder = file.split('/').next().unwrap_or_default();
    let blend = ["func", "srcrgb", "dstrgb"].map(|key| json["blend"][key].as_str());
    let mut defines = words(&json["defines"]["flags"]);
    for (name, value) in json["defines"]["values"].as_object().into_iter().flatten() {
        defines.0.push(format!("{name}={}", text(value)?));
    }
    let mut uniforms = Vec::new();
    for listed in items(&json["uniforms"]) {
        let mut uniform = uniform(None, listed)?;
        if uniform.values == uniform.neutral() {
            uniform.values.clear();
        }
        uniforms.push(uniform);
    }
    Ok(VanillaProgram {
        file: file.to_owned(),
        vertex: path(folder, &json["vertex"])?,
        fragment: path(folder, &json["fragment"])?,
        blend: blend.into_iter().flatten().collect(),
        attributes: json.get("attributes").map(words),
        samplers: items(&json["samplers"])
            .map(|item| text(&item["name"]))
            .collect::<Result<_>>()?,
        uniforms,
        defines,
    })
}

pub fn effect(name: &str, json: &Value) -> Result<VanillaEffect> {
    let targets = match &json["targets"] {
        Value::Object(targets) => targets.keys().collect(),
        list => words(list),
    };
    let passes = items(&json["passes"]).map(pass).collect::<Result<_>>()?;
    Ok(VanillaEffect { name: name.to_owned(), targets, passes })
}

fn pass(json: &Value) -> Result<Pass> {
    let keys = ["name", "program", "vertex_shader", "fragment_shader"];
    let shaders = keys.iter().filter_map(|key| json.get(key)).map(|name| path("program", name));
    let mut uniforms = Vec::new();
    for listed in items(&json["uniforms"]) {
        uniforms.push(uniform(None, listed)?);
    }
    for (block, members) in json["uniforms"].as_object().into_iter().flatten() {
        for member in items(members) {
            uniforms.push(uniform(Some(block), member)?);
        }
    }
    Ok(Pass {
        shaders: shaders.collect::<Result<_>>()?,
        inputs: inputs(json)?,
        output: text(json.get("output").unwrap_or(&json["outtarget"]))?,
        uniforms,
    })
}

fn inputs(pass: &Value) -> Result<Vec<EffectInput>> {
    let mut inputs = Vec::new();
    if let Some(target) = pass.get("intarget") {
        inputs.push(EffectInput {
            name: "DiffuseSampler".to_owned(),
            target: text(target)?,
            is_depth: false,
            is_bilinear: pass["use_linear_filter"] == true,
        });
    }
    for input in items(&pass["auxtargets"]).chain(items(&pass["inputs"])) {
        inputs.push(EffectInput {
            name: text(input.get("sampler_name").unwrap_or(&input["name"]))?,
            target: text(input.get("target").unwrap_or(&input["id"]))?,
            is_depth: input["use_depth_buffer"] == true,
            is_bilinear: input["bilinear"] == true,
        });
    }
    Ok(inputs)
}

fn uniform(block: Option<&String>, json: &Value) -> Result<UniformValue> {
    let numbers = json.get("values").unwrap_or(&json["value"]);
    let mut values: Vec<f64> = items(numbers).chain([numbers]).filter_map(Value::as_f64).collect();
    // A program's one value stands for all that `count` asks for, and none stands for zeros.
    if let Some(count) = json["count"].as_u64() {
        values.resize(usize::try_from(count)?, values.first().copied().unwrap_or(0.0));
    }
    let ty = match (json["type"].as_str().unwrap_or("float"), values.len()) {
        ("float", count @ 2..) => format!("vec{count}"),
        ("int", count @ 2..) => format!("ivec{count}"),
        ("matrix2x2", _) => "mat2".to_owned(),
        ("matrix3x3", _) => "mat3".to_owned(),
        ("matrix4x4", _) => "mat4".to_owned(),
        (ty, _) => ty.to_owned(),
    };
    Ok(UniformValue { ty, block: block.cloned(), name: text(&json["name"])?, values })
}

/// The path below `shaders/` of an id, or of a bare name in `folder`.
fn path(folder: &str, name: &Value) -> Result<String> {
    let name = text(name)?;
    Ok(name.strip_prefix("minecraft:").map_or_else(|| format!("{folder}/{name}"), String::from))
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn words(list: &Value) -> Words {
    items(list).filter_map(Value::as_str).collect()
}

fn text(value: &Value) -> Result<String> {
    Ok(value.as_str().ok_or_else(|| format!("expected a string, found {value}"))?.to_owned())
}
