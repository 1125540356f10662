//! The vertex stage's inputs, against the pipeline's vertex format.

use super::pair::{Declared, Link};
use crate::Rule;
use crate::check::Effect;
use crate::diagnostic::quoted;
use crate::game::{Numeric, attribute_type};

/// The game loads these up to 1.21.8 and draws nothing with them. Its own declare `UV2` wrongly.
const NEVER_DRAWN: [&str; 2] = ["core/position_color_lightmap", "core/position_color_tex_lightmap"];

pub fn check(link: &mut Link) {
    if NEVER_DRAWN.iter().any(|shader| link.program.pipeline.vertex.ends_with(shader)) {
        return;
    }
    for input in &link.vertex.interface.inputs {
        let input = link.vertex.declares(input);
        if link.is_full() {
            return;
        } else if link.program.pipeline.attributes.has(&input.variable.name) {
            check_type(link, input);
            check_location(link, input);
        } else {
            unknown(link, input);
        }
    }
    if link.backend.renumbers_locations() {
        check_order(link);
    }
}

fn unknown(link: &mut Link, input: Declared) {
    let (name, format) = (&input.variable.name, &link.program.pipeline.attributes);
    let has = if format.is_empty() { "no attributes".into() } else { quoted(format.iter(), 8) };
    let error = Rule::UnknownAttribute
        .error(format!("the vertex format has no `{name}`"))
        .note(format!("it has {has}"))
        .suggest(name, format.iter().map(String::as_str));
    link.unsupplied(error, input);
}

/// 26.3 refuses another base type or too many components (`PipelineBuilder`). Before that, whole
/// numbers that are read as floats, or floats as whole numbers, are junk.
fn check_type(link: &mut Link, input: Declared) {
    let (name, ty) = (&input.variable.name, &input.variable.ty);
    let real = attribute_type(name);
    let (Some(supplied), Some(declared)) = (Numeric::named(real), Numeric::named(ty)) else {
        return;
    };
    let is_float = |ty: Numeric| ty.scalar == "float";
    let effect = if link.backend.checks_types() {
        let is_refused = declared.scalar != supplied.scalar || declared.rows > supplied.rows;
        is_refused.then_some(link.program.failure)
    } else {
        let is_junk = is_float(declared) != is_float(supplied) && link.matters(input);
        is_junk.then_some(Effect::WrongValues)
    };
    if let Some(effect) = effect {
        let error = Rule::AttributeType
            .error(format!("the game supplies `{name}` as `{real}`, not as `{ty}`"));
        let title = format!("declare it as `{real}`");
        let error = input.fix(error, title, input.variable.line - 1, [ty, real]);
        link.add(link.blame(error, input), effect);
    }
}

/// OpenGL binds names in the format's order (`GlProgram.link`), unless the shader says otherwise.
fn check_location(link: &mut Link, input: Declared) {
    let name = &input.variable.name;
    let place = link.program.pipeline.attributes.iter().position(|known| known == name);
    let is_elsewhere = input.variable.location.is_some_and(|at| Some(at as usize) != place);
    if link.backend.driver_links() && is_elsewhere && link.matters(input) {
        let error = Rule::AttributeLocation
            .error(format!("the game puts `{name}` at another location than this one"))
            .hint("leave out the location before 26.3");
        link.add(link.blame(error, input), Effect::WrongValues);
    }
}

/// 26.2 numbers the inputs that a shader declares, but the attributes that the format has
/// (`IntermediaryShaderModule.rebind`).
fn check_order(link: &mut Link) {
    let vertex = link.vertex;
    let declared = |name: &String| vertex.interface.inputs.iter().find(|input| input.name == *name);
    let format = link.program.pipeline.attributes.iter();
    let mut rest = format.skip_while(|name| declared(name).is_some());
    let Some(skipped) = rest.next() else { return };
    let mut later = rest.filter_map(declared).map(|input| vertex.declares(input));
    let Some(shifted) = later.find(|&input| link.matters(input)) else { return };
    let name = &shifted.variable.name;
    let error = Rule::ShiftedLocation
        .error(format!("`{name}` reads another attribute, because `{skipped}` is left out"))
        .hint(format!("declare `{skipped}` too, even if it goes unused"));
    link.add(link.blame(error, shifted), Effect::WrongValues);
}
