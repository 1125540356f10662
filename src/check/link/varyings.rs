//! The vertex stage's outputs, against the fragment stage's inputs.

use std::collections::BTreeMap;

use super::pair::{Declared, Link};
use crate::check::{Driver, Effect};
use crate::diagnostic::{Span, quoted};
use crate::game::Numeric;
use crate::glsl::Variable;
use crate::{Diagnostic, Rule};

/// From this version of GLSL on, the stages may differ in interpolation.
const FREE_INTERPOLATION: u32 = 440;
/// From this version on, they may differ in `invariant`.
const FREE_INVARIANCE: u32 = 420;

/// The vertex stage's outputs that have a location, by it.
type Located<'a> = BTreeMap<u32, &'a Variable>;

pub fn check(link: &mut Link) {
    let outputs = link.vertex.interface.outputs.iter();
    let located: Located = outputs.filter_map(|output| Some((output.location?, output))).collect();
    for input in &link.fragment.interface.inputs {
        if link.is_full() {
            return;
        }
        if link.backend.links_by_location() {
            check_by_location(link, &located, input);
        } else {
            check_by_name(link, &located, input);
        }
    }
}

fn check_by_name(link: &mut Link, located: &Located, input: &Variable) {
    let namesake = link.outputs.get(input.name.as_str()).copied();
    let output = match input.location.filter(|_| link.backend.driver_links()) {
        Some(location) => {
            located.get(&location).copied().or(namesake.filter(|output| output.location.is_none()))
        }
        None => namesake,
    };
    match output {
        Some(output) if link.backend.driver_links() => check_for_driver(link, output, input),
        // Nothing checks this on 26.2's Vulkan.
        Some(output) if input.is_used() && !output.is_declared_like(input) => {
            link.add(mismatch(link, output, input), Effect::WrongValues);
        }
        Some(_) => {}
        None => {
            let names = link.vertex.interface.outputs.iter().map(|output| &output.name);
            let error = match quoted(names, 8) {
                names if names.is_empty() => unfed(link, input),
                names => unfed(link, input)
                    .hint(format!("inputs are matched by name, and it writes {names}")),
            };
            let error = blame_missing(link, error, input);
            // Drivers let an unread input pass, as the game's own shaders rely on. Mesa even lets
            // a read one pass (seen in the game), but macOS does not (PluginBugs/Issues-ItemsAdder#5093).
            if link.backend.refuses_unsupplied() {
                link.refuse(error);
            } else if input.is_used() {
                link.fail_on(&[Driver::Apple], error);
            }
        }
    }
}

/// The game checks a location for each element of an array, but only the first of a matrix
/// (`PipelineBuilder.generateSlotMap`).
fn check_by_location(link: &mut Link, located: &Located, input: &Variable) {
    let Some(first) = input.location else { return };
    let end_of = |start: u32, varying: &Variable| start.saturating_add(varying.length.unwrap_or(1));
    let element = |varying: &Variable| Numeric::named(&varying.ty).map(|ty| (ty.scalar, ty.rows));
    let mut location = first;
    while location < end_of(first, input) {
        let nearest = located.range(..=location).next_back();
        let covering = nearest.filter(|(start, output)| location < end_of(**start, output));
        let Some((&start, &output)) = covering else {
            let cause = format!("inputs are matched by location, and no output has {location}");
            let error = with_namesake(link, unfed(link, input).note(cause), input);
            return link.refuse(blame_missing(link, error, input));
        };
        if element(output) != element(input) || output.has("flat") != input.has("flat") {
            return link.refuse(mismatch(link, output, input));
        }
        location = end_of(start, output);
    }
    // For OpenGL each varying is named after its first location (`GlPipelineRecompiler`).
    match located.get(&first) {
        Some(output) => {
            check_for_driver(link, output, input);
            check_swap(link, output, input);
        }
        None if input.is_used() => {
            let error = unfed(link, input).note("on OpenGL an input cannot start within an array");
            link.fail_on(&[Driver::Apple], blame_missing(link, error, input));
        }
        None => {}
    }
}

/// Mesa compares the two even if neither is used. Some drivers let types differ, and Intel's on
/// Windows does not (Draconic-Inc/Draconic-Evolution#1708).
fn check_for_driver(link: &mut Link, output: &Variable, input: &Variable) {
    let is_as_written = link.backend.driver_links();
    let written = link.vertex.unit.version.max(link.fragment.unit.version);
    let version = if is_as_written { written } else { link.release.loader.glsl_version };
    let differs = |qualifier: &str| output.has(qualifier) != input.has(qualifier);
    let interpolation_differs =
        differs("flat") || differs("noperspective") || (is_as_written && differs("smooth"));
    if !output.is_declared_like(input) {
        link.fail_on(&[Driver::Mesa, Driver::Intel], mismatch(link, output, input));
    } else if (interpolation_differs && version < FREE_INTERPOLATION)
        || (differs("invariant") && version < FREE_INVARIANCE)
    {
        link.fail_on(&[Driver::Mesa], mismatch(link, output, input));
    } else if input.is_used() && !output.is_written {
        let error = Rule::MissingVarying
            .error(format!("`{}` is read, but never written", input.name))
            .hint("give it a value in the vertex shader's `main`");
        link.fail_on(&[Driver::Apple], link.vertex.unit.blame(error, output.line));
    }
}

fn check_swap(link: &mut Link, output: &Variable, input: &Variable) {
    let is_meant_otherwise = output.name != input.name && link.outputs.contains_key(&*input.name);
    if is_meant_otherwise && input.is_used() {
        let warning = Rule::SwappedLocation
            .warning(format!("`{}` gets the value of `{}`", input.name, output.name))
            .note("inputs are matched by location, and not by name");
        let (output, input) = (link.vertex.declares(output), link.fragment.declares(input));
        let warning = with_namesake(link, warning, input.variable);
        link.add(link.blame_either(warning, input, output), Effect::DrawsWrongly);
    }
}

/// Offers to give `input` and the output of its name one location, by changing the pack's side.
fn with_namesake(link: &Link, error: Diagnostic, input: &Variable) -> Diagnostic {
    let Some(&output) = link.outputs.get(input.name.as_str()) else { return error };
    let (input, output) = (link.fragment.declares(input), link.vertex.declares(output));
    let [own, other] = if input.span().file.is_vanilla { [output, input] } else { [input, output] };
    let locations = (own.variable.location, other.variable.location, own.variable.location_line);
    let (Some(old), Some(new), Some(line)) = locations else { return error };
    if old == new {
        return error.hint("give it the same type and length in both shaders");
    }
    let title = format!("give `{}` location {new}, as the other shader does", own.variable.name);
    own.fix(error, title, line, [&old.to_string(), &new.to_string()])
}

fn unfed(link: &Link, input: &Variable) -> Diagnostic {
    Rule::MissingVarying
        .error(format!("the vertex shader has no output for the input `{}`", input.name))
        .note(format!("the vertex shader is `{}`", link.vertex.unit.file().short_name()))
}

/// Points at the input or, if that is the game's, at the stage that lacks the output.
fn blame_missing(link: &Link, error: Diagnostic, input: &Variable) -> Option<Diagnostic> {
    let (vertex, fragment) = (link.vertex.unit.file(), link.fragment.unit);
    fragment.blame(error.clone(), input.line).or_else(|| {
        let name = fragment.file().short_name();
        let error = error.note(format!("the game's `{name}` declares the input"));
        if vertex.is_vanilla {
            link.blame(error, link.fragment.declares(input))
        } else {
            Some(error.at(Span::of_file(&vertex.name)))
        }
    })
}

fn mismatch(link: &Link, output: &Variable, input: &Variable) -> Option<Diagnostic> {
    let describe = |varying: &Variable| {
        let words = ["invariant", "flat", "noperspective", "smooth"].into_iter();
        let qualifiers: String =
            words.filter(|word| varying.has(word)).flat_map(|word| [word, " "]).collect();
        qualifiers + &varying.full_type()
    };
    let (name, written, read) = (&input.name, describe(output), describe(input));
    let mut error = if written == read {
        Rule::VaryingType.error(format!("`{name}` has other members in the vertex shader"))
    } else {
        Rule::VaryingType.error(format!("`{name}` is written as `{written}` and read as `{read}`"))
    };
    error = if output.name == input.name {
        error.hint("declare it alike in both shaders")
    } else {
        let cause = format!("the output at its location is `{}`", output.name);
        with_namesake(link, error.note(cause), input)
    };
    let [input, output]: [Declared; 2] =
        [link.fragment.declares(input), link.vertex.declares(output)];
    link.blame_either(error, input, output)
}
