//! What does not survive the way to an OpenGL driver from 26.3, on which SPIRV-Cross turns shaderc's
//! SPIR-V back into GLSL 330 (`GlPipelineRecompiler`).

use std::collections::HashSet;

use super::objection::{Objection, Who};
use crate::Rule;
use crate::glsl::model::{Declaration, Interface, Kind, Model, Reference, Storage, Tokens};

const WHY: &str = "on OpenGL the game turns every shader back into GLSL 330, with SPIRV-Cross";

/// SPIRV-Cross gives up on these.
const REFUSED: &str = "imulExtended uaddCarry umulExtended usubBorrow";
/// SPIRV-Cross writes these as they are, and asks for no extension.
const UNDECLARED: &str = "bitCount bitfieldExtract bitfieldInsert bitfieldReverse findLSB findMSB \
    frexp gl_HelperInvocation gl_Layer interpolateAtCentroid interpolateAtOffset \
    interpolateAtSample ldexp packHalf2x16 packSnorm2x16 packSnorm4x8 packUnorm2x16 packUnorm4x8 \
    unpackHalf2x16 unpackSnorm2x16 unpackSnorm4x8 unpackUnorm2x16 unpackUnorm4x8";
/// SPIRV-Cross requires an extension from after OpenGL 4.1, where macOS stops.
const NOT_ON_MACOS: &str =
    "dFdxCoarse dFdxFine dFdyCoarse dFdyFine fwidthCoarse fwidthFine textureQueryLevels";
/// SPIRV-Cross requires an extension that the game's OpenGL 3.3 does not promise.
const BY_EXTENSION: &str =
    "gl_SampleID gl_SampleMask gl_SamplePosition textureGather textureGatherOffset textureQueryLod";

pub fn objections(model: &Model, interface: &Interface) -> Vec<Objection> {
    let mut found = declarations(model, interface);
    let is_nested_array = |known: &Declaration| known.dimensions > 1 && known.value.is_some();
    let is_suspect = |reference: &Reference| match reference.target {
        Some(target) => is_nested_array(&model[target]),
        None => who_lacks(model.word(reference.token)).is_some(),
    };
    if !model.references.iter().any(is_suspect) {
        return found;
    }
    // Only what `main` reaches is in the SPIR-V.
    let (usage, mut told) = (model.usage(), HashSet::new());
    for reference in usage.reached().iter().filter(|reference| is_suspect(reference)) {
        let objection = match reference.target {
            Some(array) => nested_array(model, &model[array], reference.token),
            None => newer(model, reference.token),
        };
        found.extend(objection.filter(|_| told.insert(model.word(reference.token))));
    }
    found
}

fn who_lacks(name: &str) -> Option<Who> {
    // Most names are short, and none of these is.
    let is_in = |list: &str| {
        name.len() > 4 && list.contains(name) && list.split(' ').any(|known| known == name)
    };
    let lists = [
        (REFUSED, Who::OpenGl),
        (UNDECLARED, Who::Mesa),
        (NOT_ON_MACOS, Who::MacOs),
        (BY_EXTENSION, Who::SomeDrivers),
    ];
    lists.into_iter().find(|(list, _)| is_in(list)).map(|(_, who)| who)
}

fn newer(model: &Model, token: usize) -> Option<Objection> {
    let name = model.word(token);
    let arguments = model.call_at(token).map_or(&[][..], |call| &call.arguments);
    let who = match (name, arguments) {
        // glslang works these out by itself.
        (_, [only]) if name.contains("pack") && is_constant(model, only.clone()) => return None,
        ("textureGather", [_, _, component]) | ("textureGatherOffset", [_, _, _, component])
            if model.source(component.clone()) != "0" =>
        {
            Who::OpenGl
        }
        ("textureGatherOffset", [_, _, offset, ..]) if !is_constant(model, offset.clone()) => {
            Who::Mesa
        }
        _ => who_lacks(name)?,
    };
    let form = if who == who_lacks(name)? { "" } else { "this form of " };
    let message = format!("{form}`{name}` is newer than GLSL 330");
    let diagnostic = match who {
        Who::OpenGl | Who::Mesa => Rule::NewerFunction.error(message),
        _ => Rule::NewerFunction.warning(message),
    };
    Some(Objection::new(diagnostic.note(WHY), model.line(token), who))
}

/// The game has such arrays flattened, which SPIRV-Cross cannot do to their constructors. A constant
/// one never gets there while glslang can work out its first index.
fn nested_array(model: &Model, array: &Declaration, mention: usize) -> Option<Objection> {
    let index = model.partner(mention + 1).filter(|_| model.word(mention + 1) == "[");
    let is_folded = index.is_some_and(|closer| is_constant(model, mention + 2..closer));
    if array.kind != Kind::Variable || (array.storage == Storage::Const && is_folded) {
        return None;
    }
    let error = Rule::CrossCompile
        .error("an array of arrays cannot be given its values at once")
        .note(WHY)
        .hint("use one flat array, and index it as in `a[row * width + column]`");
    Some(Objection::new(error, model.line(array.token), Who::OpenGl))
}

fn declarations(model: &Model, interface: &Interface) -> Vec<Objection> {
    let mut found = Vec::new();
    let mut refuse = |message: &str, line| {
        found.push(Objection::new(Rule::CrossCompile.error(message).note(WHY), line, Who::Mesa));
    };
    for varying in interface.inputs.iter().chain(&interface.outputs) {
        if varying.has("sample") {
            refuse("GLSL 330 has no `sample` qualifier", varying.line);
        }
    }
    for known in &model.declarations {
        let mut qualifiers = model.words(known.qualifiers.clone());
        if known.name == "row_major" {
            refuse("`row_major` is a reserved word", model.line(known.token));
        } else if known.name == "gl_FragDepth"
            && qualifiers.any(|word| matches!(word, "depth_greater" | "depth_less"))
        {
            refuse("GLSL 330 has no layout for `gl_FragDepth`", model.line(known.token));
        }
    }
    found
}

fn is_constant(model: &Model, tokens: Tokens) -> bool {
    tokens.filter_map(|token| model.reference_at(token)).all(|reference| match reference.target {
        Some(target) => {
            model[target].kind == Kind::Variable && model[target].storage == Storage::Const
        }
        None => !model.word(reference.token).starts_with("gl_"),
    })
}
