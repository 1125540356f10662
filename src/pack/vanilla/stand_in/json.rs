//! The game's programs and post effects, in the JSON that each loader reads.

use serde_json::{Map, Value, json};

use crate::game::tables::{Pass, UniformValue, VanillaEffect, VanillaProgram};
use crate::game::{Loader, Numeric, PostFormat};

pub fn program(program: &VanillaProgram, loader: &Loader) -> String {
    let samplers = program.samplers.iter().map(|name| json!({ "name": name }));
    let mut file = json!({
        "vertex": reference(&program.vertex, loader),
        "fragment": reference(&program.fragment, loader),
        "samplers": samplers.collect::<Value>(),
        "uniforms": program.uniforms.iter().map(listed_uniform).collect::<Value>(),
    });
    if let [function, source, destination] = &program.blend[..] {
        file["blend"] = json!({ "func": function, "srcrgb": source, "dstrgb": destination });
    }
    if let Some(attributes) = &program.attributes {
        file["attributes"] = json!(attributes.0);
    }
    let mut flags = Vec::new();
    for define in program.defines.iter() {
        match define.split_once('=') {
            Some((name, value)) => file["defines"]["values"][name] = json!(value),
            None => flags.push(define),
        }
    }
    if !flags.is_empty() {
        file["defines"]["flags"] = json!(flags);
    }
    format!("{file:#}\n")
}

pub fn effect(effect: &VanillaEffect, loader: &Loader) -> String {
    let passes = effect.passes.iter();
    let file = if loader.post.format == PostFormat::NamedPrograms {
        let passes = passes.map(|pass| chained_pass(pass, loader));
        json!({ "targets": effect.targets.0, "passes": passes.collect::<Value>() })
    } else {
        let targets = effect.targets.iter().map(|name| (name.clone(), json!({})));
        let passes = passes.map(|pass| pass_with_inputs(pass, loader));
        json!({ "targets": targets.collect::<Map<_, _>>(), "passes": passes.collect::<Value>() })
    };
    format!("{file:#}\n")
}

/// How JSON names the stage or the program at `path`, such as `core/particle`.
fn reference(path: &str, loader: &Loader) -> String {
    let takes_ids = loader.program_json.is_none_or(|rules| rules.names_stages_by_id);
    match path.split_once('/') {
        Some((_, name)) if !takes_ids => name.to_owned(),
        _ => format!("minecraft:{path}"),
    }
}

fn listed_uniform(uniform: &UniformValue) -> Value {
    let ty = match Numeric::named(&uniform.ty) {
        Some(Numeric { columns: 1, scalar, .. }) => scalar.to_owned(),
        Some(Numeric { columns, rows, .. }) => format!("matrix{columns}x{rows}"),
        None => uniform.ty.clone(),
    };
    let values = if uniform.values.is_empty() { uniform.neutral() } else { uniform.values.clone() };
    json!({ "name": uniform.name, "type": ty, "count": values.len(), "values": values })
}

fn named_values(pass: &Pass) -> Value {
    let named = |uniform: &UniformValue| json!({ "name": uniform.name, "values": uniform.values });
    pass.uniforms.iter().map(named).collect()
}

fn chained_pass(pass: &Pass, loader: &Loader) -> Value {
    let mut written = json!({
        "name": reference(&pass.shaders[0], loader),
        "outtarget": pass.output,
        "uniforms": named_values(pass),
    });
    if let [main, others @ ..] = &pass.inputs[..] {
        let others = others.iter().map(|input| json!({ "name": input.name, "id": input.target }));
        written["intarget"] = json!(main.target);
        written["auxtargets"] = others.collect();
        if main.is_bilinear {
            written["use_linear_filter"] = json!(true);
        }
    }
    written
}

fn pass_with_inputs(pass: &Pass, loader: &Loader) -> Value {
    let inputs = pass.inputs.iter().map(|input| {
        let mut written = json!({ "sampler_name": input.name, "target": input.target });
        if input.is_depth {
            written["use_depth_buffer"] = json!(true);
        }
        if input.is_bilinear {
            written["bilinear"] = json!(true);
        }
        written
    });
    let uniforms = match loader.post.format {
        PostFormat::NamedPrograms | PostFormat::ProgramIds => named_values(pass),
        PostFormat::LooseUniforms => pass.uniforms.iter().map(typed_values).collect(),
        PostFormat::Blocks => blocks(pass),
    };
    let mut written =
        json!({ "inputs": inputs.collect::<Value>(), "output": pass.output, "uniforms": uniforms });
    let keys: &[&str] =
        if pass.shaders.len() == 1 { &["program"] } else { &["vertex_shader", "fragment_shader"] };
    for (key, path) in keys.iter().zip(pass.shaders.iter()) {
        written[key] = json!(reference(path, loader));
    }
    written
}

fn typed_values(uniform: &UniformValue) -> Value {
    let mut written = json!({ "name": uniform.name, "type": uniform.ty });
    if !uniform.values.is_empty() {
        written["values"] = json!(uniform.values);
    }
    written
}

fn blocks(pass: &Pass) -> Value {
    let member = |uniform: &UniformValue| {
        let value = match uniform.values[..] {
            [only] => json!(only),
            _ => json!(uniform.values),
        };
        json!({ "name": uniform.name, "type": uniform.ty, "value": value })
    };
    let blocks = pass.uniforms.chunk_by(|one, next| one.block == next.block).map(|members| {
        (members[0].block.clone().unwrap_or_default(), members.iter().map(member).collect())
    });
    Value::Object(blocks.collect())
}
