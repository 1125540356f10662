//! Whether the varyings fit the locations that a device has, and that the game gives them.

use super::pair::{Declared, Link};
use crate::Rule;
use crate::check::{Driver, Effect};
use crate::diagnostic::Severity;
use crate::game::{Api, Numeric};
use crate::glsl::Variable;

/// What Mesa has, and more than OpenGL 3.3 or Vulkan promise. Seen in the game: 36 `vec4` fail to
/// link on OpenGL, and crash Mesa's software Vulkan.
const MAX_LOCATIONS: u64 = 32;
const MAX_COMPONENTS: u64 = 4 * MAX_LOCATIONS;

pub fn check(link: &mut Link) {
    if link.backend.checks_types() {
        check_kinds(link);
    }
    let is_overfull = check_count(link);
    if link.backend.renumbers_locations() && !is_overfull {
        check_numbering(link);
    }
}

fn varyings<'a>(link: &Link<'a>) -> impl Iterator<Item = Declared<'a>> + use<'a> {
    let (vertex, fragment) = (link.vertex, link.fragment);
    let outputs = vertex.interface.outputs.iter().map(move |output| vertex.declares(output));
    outputs.chain(fragment.interface.inputs.iter().map(move |input| fragment.declares(input)))
}

/// `PipelineBuilder` refuses these.
fn check_kinds(link: &mut Link) {
    let vertex = link.vertex;
    let attributes = vertex.interface.inputs.iter().map(|input| vertex.declares(input));
    let attributes = attributes.filter(|input| input.variable.has("component"));
    let is_unsupported = |varying: &Declared| {
        let is_plain = Numeric::named(&varying.variable.ty).is_some_and(|ty| ty.scalar != "double");
        !is_plain || varying.variable.has("component")
    };
    for varying in attributes.chain(varyings(link).filter(is_unsupported)) {
        let error = Rule::UnsupportedVarying
            .error(format!("the game cannot pass `{}` between shaders", varying.variable.name))
            .hint("use plain 32-bit scalars, vectors and matrices, with no `component`");
        link.refuse(link.blame(error, varying));
    }
}

/// The first of `varyings` at which the sum of their sizes passes `limit`.
fn first_past<'a>(
    varyings: impl IntoIterator<Item = &'a Variable>,
    size: impl Fn(&Variable) -> u32,
    limit: u64,
) -> Option<&'a Variable> {
    let mut sum = 0;
    varyings.into_iter().find(|varying| {
        sum += u64::from(size(varying));
        sum > limit
    })
}

/// Gives whether there are too many.
fn check_count(link: &mut Link) -> bool {
    let (vertex, fragment, found) = (link.vertex, link.fragment, link.found.len());
    let error = Rule::TooManyVaryings
        .error(format!("the varyings take more than {MAX_LOCATIONS} locations"))
        .note("each vector, each column of a matrix and each element of an array takes one")
        .hint("pack values into fewer `vec4`s, or work them out in the fragment shader");
    let runs_past = |varying: &Declared| {
        let Variable { location, slots, .. } = varying.variable;
        location.is_some_and(|first| u64::from(first) + u64::from(*slots) > MAX_LOCATIONS)
    };
    let placed_past = varyings(link).find(runs_past);
    // OpenGL drops what the fragment stage does not read, and may pack the rest.
    let read = || fragment.interface.inputs.iter().filter(|input| input.is_used());
    let overflowing = first_past(read(), |input| input.components, MAX_COMPONENTS);
    let overflowing = overflowing.map(|input| fragment.declares(input));
    let blame = |link: &Link, varying: Declared| link.blame(error.clone(), varying);
    if link.backend.uses_shaderc() {
        let outputs = first_past(&vertex.interface.outputs, |output| output.slots, MAX_LOCATIONS);
        let outputs = outputs.map(|output| vertex.declares(output));
        if let Some(varying) = overflowing.or(outputs).or(placed_past) {
            if link.reaches_a_driver() && overflowing.is_some() {
                link.fail_to_link(blame(link, varying));
            }
            link.add_on(&[Api::Vulkan], blame(link, varying), Effect::FailsOn(&[Driver::Mesa]));
        }
    } else if let Some(varying) = overflowing.or(placed_past) {
        link.fail_to_link(blame(link, varying));
    } else if let Some(input) = first_past(read(), |input| input.slots, MAX_LOCATIONS) {
        let warning = error.with_severity(Severity::Warning);
        let effect = Effect::LoadsOnlyOn(&[Driver::Mesa]);
        link.add(link.blame(warning, fragment.declares(input)), effect);
    }
    link.found.len() > found
}

/// 26.2 gives each output one location in order of first use, and numbers only the inputs that are
/// declared (`IntermediaryShaderModule`; MC-308344; seen in the game).
fn check_numbering(link: &mut Link) {
    let outputs = &link.vertex.interface.outputs;
    let input = |output: &Variable| link.inputs.get(output.name.as_str()).copied();
    let mut rest = outputs.iter().skip_while(|output| input(output).is_some() && output.slots <= 1);
    let Some(cause) = rest.next() else { return };
    let Some(shifted) = rest.filter_map(input).find(|input| input.is_used()) else { return };
    let (reason, hint) = match cause.slots {
        0 | 1 => ("the fragment shader leaves out", "declare the same varyings in both shaders"),
        _ => ("only one location is set aside for", "pass arrays and matrices as separate vectors"),
    };
    let error = Rule::ShiftedLocation
        .error(format!("later varyings get the wrong values, because {reason} `{}`", cause.name))
        .note(format!("`{}` is the first of them", shifted.name))
        .hint(hint);
    let blamed = link.vertex.unit.blame(error.clone(), cause.line);
    link.add(blamed.or_else(|| link.fragment.unit.blame(error, shifted.line)), Effect::WrongValues);
}
