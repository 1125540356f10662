//! The samplers and blocks that a shader asks for, against those that its pipeline has.

use super::pair::{Declared, Link};
use crate::Rule;
use crate::diagnostic::quoted;
use crate::game::{PostFormat, Uniforms};

/// The samplers that the game binds as texel buffers (`RenderPipelines`).
const TEXEL_BUFFERS: [&str; 2] = ["CloudFaces", "TerrainVertexBuffer"];

pub fn check(link: &mut Link) {
    let has_blocks = link.release.loader.uniforms == Uniforms::InBlocks;
    for uniform in link.uniforms().filter(|uniform| !uniform.variable.is_loose()) {
        let name = uniform.variable.name.as_str();
        let is_free = has_blocks && link.backend.free_blocks().contains(&name);
        if link.is_full() {
            return;
        } else if !is_free && !link.program.pipeline.uniforms.has(name) {
            unknown(link, uniform);
        } else if uniform.variable.is_sampler() {
            check_shape(link, uniform);
        }
    }
}

fn unknown(link: &mut Link, uniform: Declared) {
    let (name, supplied) = (&uniform.variable.name, &link.program.pipeline.uniforms);
    let is_block = uniform.variable.is_block();
    let kind = if is_block { "block" } else { "sampler" };
    let mut error = Rule::UnknownUniform.error(format!("the pipeline has no {kind} `{name}`"));
    error = match link.release.loader.uniforms {
        Uniforms::ListedInJson | Uniforms::ListedInPipeline if is_block => error
            .hint("the game fills blocks only from 1.21.6, so declare each uniform by itself here"),
        _ if link.program.is_post => error.hint(how_a_pass_supplies(link, uniform)),
        Uniforms::ListedInJson => error
            .hint(format!("add `{{\"name\": \"{name}\"}}` to `samplers` in the program's JSON")),
        _ => error
            .note(format!("it has {}", quoted(supplied.iter(), 12)))
            .hint("remove it where the pipeline lacks it"),
    };
    // Names such as `Sampler0` and `Sampler2` are close without being slips.
    let is_likely =
        |known: &&str| !known.ends_with(char::is_numeric) || known.eq_ignore_ascii_case(name);
    let likely = supplied.iter().map(String::as_str).filter(is_likely);
    link.unsupplied(error.suggest(name, likely), uniform);
}

/// What has to be in a post effect's JSON for a pass to have `uniform`.
fn how_a_pass_supplies(link: &Link, uniform: Declared) -> String {
    let name = &uniform.variable.name;
    if uniform.variable.is_block() {
        return format!("give the pass the values of `{name}`, under its `uniforms`");
    }
    let loader = link.release.loader;
    let input = match name.strip_suffix("Sampler") {
        _ if loader.post.format == PostFormat::NamedPrograms => {
            format!("give the pass one of `auxtargets` whose `name` is `{name}`")
        }
        Some(stem) => format!("give the pass an input whose `sampler_name` is `{stem}`"),
        None => return "name it after an input: the `sampler_name` `In` gives `InSampler`".into(),
    };
    if loader.uniforms == Uniforms::ListedInJson {
        return format!("{input}, and list `{name}` under `samplers` in the program's JSON");
    }
    input
}

/// The game holds a sampler's dimension against what it binds (`PipelineBuilder`).
fn check_shape(link: &mut Link, sampler: Declared) {
    let Some(shapes) = link.backend.sampler_shapes() else { return };
    let (name, ty) = (sampler.variable.name.as_str(), &sampler.variable.ty);
    let shape = ty.split_once("sampler").unwrap_or_default().1;
    let dimension =
        shape.trim_end_matches("Shadow").trim_end_matches("Array").trim_end_matches("MS");
    let fits = if TEXEL_BUFFERS.contains(&name) {
        dimension == "Buffer"
    } else {
        shapes.contains(&dimension) && link.release.block(name).is_none()
    };
    if !fits {
        let error = Rule::SamplerType.error(format!("the game cannot bind `{name}` as a `{ty}`"));
        link.refuse(link.blame(error, sampler));
    }
}
