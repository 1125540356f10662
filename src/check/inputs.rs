//! What a shader asks of the game, against what its pipeline supplies.

use super::Effect;
use super::programs::{Link, Shader};
use crate::diagnostic::quoted;
use crate::game::{Backend, Numeric, attribute_type};
use crate::glsl::{Variable, loose_uniform};
use crate::{Diagnostic, Rule};

pub fn check(link: &mut Link) {
    for input in &link.vertex.interface.inputs {
        check_attribute(link, input);
    }
    if link.backend == Backend::Vulkan {
        check_attribute_order(link);
    }
    for shader in link.shaders() {
        let uniforms = shader.interface.uniforms.iter();
        let (bound, mut loose): (Vec<_>, Vec<_>) =
            uniforms.partition(|it| it.is_block() || it.is_sampler());
        bound.into_iter().for_each(|uniform| check_uniform(link, shader, uniform));
        // The other back ends have refused to compile these. One message serves for all of them.
        loose.retain(|uniform| !uniform.has_value);
        if loose.iter().any(|uniform| link.matters(uniform)) {
            let mut error = loose_uniform(&loose[0].name);
            error.notes.extend((loose.len() > 1).then(|| {
                format!("the same goes for {}", quoted(loose[1..].iter().map(|it| &it.name), 8))
            }));
            link.add(link.blame(error, shader, loose[0].line), Effect::WrongValues);
        }
    }
}

/// OpenGL loads a shader that asks for too much, where the other back ends refuse even what is unused.
fn unsupplied(link: &mut Link, error: Diagnostic, shader: Shader, variable: &Variable) {
    let error = link.blame(error, shader, variable.line);
    if link.backend != Backend::OpenGl {
        link.refuse(error);
    } else if link.matters(variable) {
        link.add(error, Effect::WrongValues);
    }
}

fn check_attribute(link: &mut Link, input: &Variable) {
    let (name, format) = (&input.name, &link.program.pipeline.attributes);
    let real = attribute_type(name);
    let Some(supplied) = Numeric::named(real).filter(|_| format.has(name)) else {
        let error = Rule::UnknownAttribute.error(format!("the vertex format has no `{name}`"));
        let has = if format.is_empty() { "no attributes".into() } else { quoted(format.iter(), 8) };
        let error =
            error.note(format!("it has {has}")).suggest(name, format.iter().map(String::as_str));
        return unsupplied(link, error, link.vertex, input);
    };
    let declared = Numeric::named(&input.ty).unwrap_or(supplied);
    let is_float = |ty: Numeric| ty.scalar == "float";
    let is_junk = is_float(declared) != is_float(supplied) && link.matters(input);
    let is_refused = declared.scalar != supplied.scalar || declared.rows > supplied.rows;
    let message = format!("the game supplies `{name}` as `{real}`, not as `{}`", input.ty);
    let error = || link.blame(Rule::AttributeType.error(&message), link.vertex, input.line);
    match link.backend {
        Backend::SpirV if is_refused => link.refuse(error()),
        Backend::OpenGl | Backend::Vulkan if is_junk => link.add(error(), Effect::WrongValues),
        _ => {}
    }
    // OpenGL binds names in the format's order, unless the shader says otherwise.
    let place = format.iter().position(|known| known == name).map(|place| place as u32);
    if link.backend == Backend::OpenGl
        && input.is_used()
        && input.location.is_some_and(|it| Some(it) != place)
    {
        let error = Rule::AttributeLocation
            .error(format!("this location is not the one that the game feeds `{name}` to"));
        link.add(
            link.blame(error.hint("leave out the location before 26.3"), link.vertex, input.line),
            Effect::WrongValues,
        );
    }
}

/// 26.2 numbers the inputs that a shader declares, but the attributes that the format has.
fn check_attribute_order(link: &mut Link) {
    let declared =
        |name: &String| link.vertex.interface.inputs.iter().find(|input| input.name == *name);
    let mut rest =
        link.program.pipeline.attributes.iter().skip_while(|name| declared(name).is_some());
    let Some(skipped) = rest.next() else { return };
    let Some(shifted) = rest.filter_map(declared).find(|input| link.matters(input)) else { return };
    let error = Rule::ShiftedLocation
        .error(format!(
            "`{}` reads another attribute, because `{skipped}` is left out",
            shifted.name
        ))
        .hint(format!("declare `{skipped}` too, even if it goes unused"));
    link.add(link.blame(error, link.vertex, shifted.line), Effect::WrongValues);
}

fn check_uniform(link: &mut Link, shader: Shader, uniform: &Variable) {
    let (name, supplied) = (&uniform.name, &link.program.pipeline.uniforms);
    if !supplied.has(name) && !link.backend.free_blocks().contains(&name.as_str()) {
        let kind = if uniform.is_block() { "block" } else { "sampler" };
        let error = Rule::UnknownUniform.error(format!("the pipeline has no {kind} `{name}`"));
        let error = error.note(format!("it has {}", quoted(supplied.iter(), 12)));
        let error = error
            .hint("remove it, or put it under an `#ifdef` that only the right pipelines define");
        // Names such as `Sampler0` and `Sampler2` are close without being slips.
        let similar = supplied
            .iter()
            .map(String::as_str)
            .filter(|it| !it.ends_with(char::is_numeric) || it.eq_ignore_ascii_case(name));
        unsupplied(link, error.suggest(name, similar), shader, uniform);
    } else if uniform.is_sampler() && link.backend != Backend::OpenGl {
        let shape = uniform.ty.split_once("sampler").unwrap_or_default().1;
        let fits = match name.as_str() {
            "CloudFaces" => shape == "Buffer",
            _ if shape.starts_with("2DRect") => link.backend == Backend::SpirV,
            _ => shape.starts_with("2D") || shape.starts_with("Cube"),
        };
        if !fits {
            let error = Rule::SamplerType
                .error(format!("the game cannot bind `{name}` as a `{}`", uniform.ty));
            link.refuse(link.blame(error, shader, uniform.line));
        }
    }
}
