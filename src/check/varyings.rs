//! The vertex stage's outputs against the fragment stage's inputs.

use super::Effect;
use super::programs::Link;
use crate::diagnostic::{Span, quoted};
use crate::game::{Backend, Numeric};
use crate::glsl::Variable;
use crate::{Diagnostic, Rule};

pub fn check(link: &mut Link) {
    let outputs = &link.vertex.interface.outputs;
    for input in &link.fragment.interface.inputs {
        let feeds = |output: &&Variable| match (link.backend, output.location, input.location) {
            (Backend::SpirV, Some(first), Some(wanted)) => {
                (first..first.saturating_add(output.slots)).contains(&wanted)
            }
            (Backend::OpenGl, Some(first), Some(wanted)) => first == wanted,
            _ => output.name == input.name,
        };
        match outputs.iter().find(feeds) {
            Some(output) => check_types(link, output, input),
            None => missing(link, input),
        }
    }
    match link.backend {
        Backend::OpenGl => {}
        Backend::Vulkan => check_numbering(link),
        Backend::SpirV => check_kinds(link),
    }
}

/// Points at the pack's side of a mismatch, which may be the stage that lacks something.
fn blame(
    link: &Link,
    error: Diagnostic,
    output: Option<&Variable>,
    input: &Variable,
) -> Option<Diagnostic> {
    let (vertex, fragment) = (link.vertex.unit, link.fragment.unit);
    fragment.blame(error.clone(), input.line).or_else(|| {
        let error =
            error.note(format!("the game's `{}` declares the input", fragment.file().short_name()));
        match output {
            Some(output) => vertex.blame(error, output.line),
            None if vertex.file().is_vanilla => link.blame(error, link.vertex, 0),
            None => Some(error.at(Span::of_file(&vertex.file().name))),
        }
    })
}

fn missing(link: &mut Link, input: &Variable) {
    let outputs = &link.vertex.interface.outputs;
    let mut error = Rule::MissingVarying
        .error(format!("nothing feeds the fragment input `{}`", input.name))
        .note(format!("the vertex stage is `{}`", link.vertex.unit.file().short_name()));
    error = match input.location.filter(|_| link.backend == Backend::SpirV) {
        Some(location) => {
            error.hint(format!("inputs are matched by location, and no output has {location}"))
        }
        None if outputs.is_empty() => error,
        None => error.hint(format!(
            "inputs are matched by name, and it writes {}",
            quoted(outputs.iter().map(|it| &it.name), 8)
        )),
    };
    // Drivers let an unread input pass, as the game's own shaders rely on.
    if link.backend != Backend::OpenGl || input.is_used() {
        link.refuse(blame(link, error, None, input));
    }
}

fn check_types(link: &mut Link, output: &Variable, input: &Variable) {
    let describe =
        |it: &Variable| format!("{}{}", if it.has("flat") { "flat " } else { "" }, it.full_type());
    let element = |it: &Variable| Numeric::named(&it.ty).map(|ty| (ty.scalar, ty.rows));
    let differs = match link.backend {
        Backend::OpenGl => describe(output) != describe(input),
        Backend::Vulkan => output.full_type() != input.full_type() && input.is_used(),
        Backend::SpirV => {
            (element(output), output.has("flat")) != (element(input), input.has("flat"))
        }
    };
    if link.backend == Backend::OpenGl && input.is_used() && !output.is_used() {
        let warning =
            Rule::MissingVarying.warning(format!("`{}` is read, but never written", input.name));
        let warning = warning.note("macOS refuses to link this");
        link.add(link.vertex.unit.blame(warning, output.line), Effect::SomeDevices);
    }
    if differs {
        let message = format!(
            "`{}` is written as `{}` and read as `{}`",
            input.name,
            describe(output),
            describe(input)
        );
        let error = blame(link, Rule::VaryingType.error(message), Some(output), input);
        link.add(
            error,
            if link.backend == Backend::Vulkan {
                Effect::WrongValues
            } else {
                link.program.failure
            },
        );
    }
}

/// 26.2 gives each output one location in order of first use, and numbers only the declared inputs.
fn check_numbering(link: &mut Link) {
    let outputs = &link.vertex.interface.outputs;
    let input =
        |output: &Variable| link.fragment.interface.inputs.iter().find(|it| it.name == output.name);
    let Some(index) = outputs.iter().position(|output| input(output).is_none() || output.slots > 1)
    else {
        return;
    };
    let later = outputs[index + 1..]
        .iter()
        .find_map(|it| Some((it, input(it).filter(|input| input.is_used())?)));
    let (cause, Some((_, shifted))) = (&outputs[index], later) else { return };
    let (reason, hint) = match cause.slots {
        1 => ("the fragment stage leaves out", "declare the same varyings in both stages"),
        _ => ("only one location is set aside for", "pass arrays and matrices as separate vectors"),
    };
    let message = format!("later varyings get the wrong values, because {reason} `{}`", cause.name);
    let error = Rule::ShiftedLocation
        .error(message)
        .note(format!("`{}` is the first of them", shifted.name))
        .hint(hint);
    let blamed = link.vertex.unit.blame(error.clone(), cause.line);
    link.add(blamed.or_else(|| link.fragment.unit.blame(error, shifted.line)), Effect::WrongValues);
}

fn check_kinds(link: &mut Link) {
    let sides = [
        (link.vertex, &link.vertex.interface.outputs),
        (link.fragment, &link.fragment.interface.inputs),
    ];
    for (shader, varyings) in sides {
        for varying in varyings {
            if varying.has("component")
                || Numeric::named(&varying.ty).is_none_or(|ty| ty.scalar == "double")
            {
                let error = Rule::UnsupportedVarying
                    .error(format!("the game cannot pass `{}` between stages", varying.name));
                let hint = "use plain 32-bit scalars, vectors and matrices, with no `component`";
                link.refuse(shader.unit.blame(error.hint(hint), varying.line));
            }
        }
    }
}
