//! What glslang refuses and some OpenGL driver takes.

use super::draft::Draft;
use super::objection::{Detail, Objection, Who};
use crate::Rule;
use crate::glsl::compiler::Message;
use crate::glsl::model::{Declaration, Kind, Model, Storage};
use crate::glsl::preprocess::mesa_offers;

/// Keywords to glslang in every version, and plain names to Mesa before GLSL 400.
const NAMES_TO_MESA: [&str; 5] = [
    "shared",
    "samplerCubeArray",
    "samplerCubeArrayShadow",
    "isamplerCubeArray",
    "usamplerCubeArray",
];

/// Tells whether a driver takes what `error` is about, and then takes it out of glslang's way.
pub fn excuse(draft: &mut Draft, error: &Message, objections: &mut Vec<Objection>) -> bool {
    let Some(line) = error.line else { return false };
    let token = draft.model.token_on_line(line);
    let found = mesa_takes(draft, error, token).or_else(|| others_take(draft, error, token));
    let Some(objection) = found else { return is_valid_glsl(draft, error, token) };
    if objections.iter().all(|known| known.line != objection.line) {
        objections.push(objection);
    }
    true
}

/// Each of these was tried on Mesa 22.3.
fn mesa_takes(draft: &mut Draft, error: &Message, token: usize) -> Option<Objection> {
    let (model, Message { subject, text, .. }) = (draft.model, error);
    let (word, line) = (model.word(token), model.line(token));
    let warning = |message: &str| Rule::DriverCompile.warning(message);
    let objection = |diagnostic| Objection::new(diagnostic, line, Who::AllButMesa);
    Some(match subject.as_str() {
        "extraneous semicolon" if word == ";" => {
            draft.blank(token..token + 1);
            let detail = Detail::Replace { line, with: String::new(), title: "delete it".into() };
            objection(warning("this `;` is one too many")).with(detail)
        }
        "#pragma" => {
            draft.blank(token..model.token_on_line(line + 1));
            objection(warning("this `#pragma` is written wrongly"))
        }
        "texel offset" if text.contains("out of range") => {
            objection(warning("not every driver takes an offset outside -8 to 7"))
        }
        "mix" if text.contains("GL_EXT_shader_integer_mix") => {
            // Mesa converts them and gives a float, where glslang gives a whole number.
            let call = model.calls_of("mix").find(|call| call.tokens.end == token + 1)?;
            let first = call.arguments.first()?;
            draft.replace(first.start - 1, "(1.0 * (");
            draft.replace(first.end, "),");
            objection(
                warning("this version of GLSL has no `mix` of whole numbers")
                    .hint("write the first two arguments as floats"),
            )
        }
        _ if NAMES_TO_MESA.contains(&word) && !draft.is_changed(token) => {
            for token in model.tokens().filter(|&token| model.word(token) == word) {
                draft.replace(token, format!("{word}_"));
            }
            objection(
                warning(&format!("`{word}` is a keyword of GLSL")).hint("choose another name"),
            )
        }
        _ => return None,
    })
}

/// Mesa refuses these too, but published packs hold them, so their authors' drivers do not.
fn others_take(draft: &mut Draft, error: &Message, token: usize) -> Option<Objection> {
    let model = draft.model;
    if error.text.contains("float literal needs a decimal point") {
        // As in PoeticRainbow/golden-days. For AMD, see Draconic-Inc/Draconic-Evolution#1708.
        let with = format!("{}.0", model.word(token).strip_suffix(['f', 'F'])?);
        draft.replace(token, &with);
        let error = Rule::DriverCompile.error("a float needs a decimal point");
        let line = model.line(token);
        let detail = Detail::Replace { line, title: format!("write `{with}`"), with };
        return Some(Objection::new(error, line, Who::MesaAndAmd).with(detail));
    }
    // As in DartCat25/resourcepacks.
    let is_redeclared = error.subject == "gl_FragDepth" && error.text.contains("reserved");
    let depth = is_redeclared.then(|| model.global("gl_FragDepth")).flatten()?;
    draft.blank(depth.statement.clone());
    let error = Rule::DriverCompile.error("`gl_FragDepth` is built in, and may not be declared");
    Some(Objection::new(error.hint("delete the line"), model.line(depth.token), Who::Mesa))
}

/// Tells whether it is glslang that falls short.
fn is_valid_glsl(draft: &mut Draft, error: &Message, token: usize) -> bool {
    let (model, Message { subject, text, .. }) = (draft.model, error);
    if text.contains("extension not supported") && mesa_offers(model.word(token + 2)) {
        // What such extensions bring is part of later versions, where glslang knows it.
        draft.blank(token..model.token_on_line(model.line(token) + 1));
        if model.word(1) == "version" {
            draft.replace(2, "450");
        }
        return true;
    }
    // glslang cannot work out some built-in functions, such as `inverse`, so such a constant
    // becomes a variable.
    if !text.contains("const initializers must be constant")
        && subject != "non-constant initializer"
    {
        return false;
    }
    let constant =
        model.declarations.iter().rfind(|known| is_constant(known) && known.token <= token);
    let valid = constant.filter(|constant| has_a_constant_value(model, constant));
    let Some(keyword) = valid.and_then(|constant| model.qualifier(constant, "const")) else {
        return false;
    };
    draft.blank(keyword..keyword + 1);
    true
}

fn is_constant(declaration: &Declaration) -> bool {
    declaration.kind == Kind::Variable && declaration.storage == Storage::Const
}

/// GLSL lets a constant be made of others, with any built-in function but texture lookups and noise.
fn has_a_constant_value(model: &Model, constant: &Declaration) -> bool {
    let value = constant.value.clone().unwrap_or_default();
    value.filter_map(|token| model.reference_at(token)).all(|reference| {
        let Some(target) = reference.target.map(|target| &model[target]) else {
            let name = model.word(reference.token);
            return !["tex", "noise", "gl_"].iter().any(|start| name.starts_with(start));
        };
        let is_of_a_struct = matches!(target.kind, Kind::Struct | Kind::Member);
        is_constant(target) || (is_of_a_struct && target.storage == Storage::Plain)
    })
}
