//! What can be wrong in a program's JSON that the game is able to read.

use crate::check::{Effect, Log};
use crate::diagnostic::{Edit, Span};
use crate::game::{Blend, Stage};
use crate::pack::program::ProgramConfig;
use crate::pack::{Id, Stack};
use crate::{Result, Rule};

const GAMES_BLEND: &str = r#"{"func": "add", "srcrgb": "srcalpha", "dstrgb": "1-srcalpha"}"#;

/// Fails if a stage is named as before 1.21.2, which the releases with ids take to lie straight in
/// `shaders/` (Non0reo/ImgToShader#4).
pub fn resolved(config: ProgramConfig, stack: &Stack) -> Result<ProgramConfig> {
    let exists =
        |id: &Id, stage: Stage| stack.find(&id.file("shaders/", stage.extension())).is_some();
    let mut edits = Vec::new();
    for stage in Stage::BOTH {
        let id = config.stage(stage);
        let in_core = Id { path: format!("core/{}", id.path), ..id.value.clone() };
        if !exists(id, stage) && exists(&in_core, stage) {
            edits.push(Edit::new(id.span.unquoted(), in_core.to_string()));
        }
    }
    let Some(Edit { span, text }) = edits.first().cloned() else { return Ok(config) };
    let error = Rule::ProgramJson.error("a shader has to be named by its id, with its folder");
    Err(error.at(span).fix(format!("write `{text}`"), edits).into())
}

/// `Uniform.getTypeFromString` gives -1 for it, and the values go up as another type or not at all.
pub fn check_uniforms(config: &ProgramConfig, log: &mut Log) {
    let unknown = config.uniforms.iter().filter(|uniform| uniform.ty.is_none());
    for ty in unknown.map(|uniform| &uniform.type_span) {
        let warning = Rule::ProgramJson
            .warning(format!("the game knows no uniform of the type {}", ty.text()))
            .at(ty.clone())
            .hint("write `int` or `float` with a `count` of 1 to 4, or a matrix as `matrix4x4`");
        log.add(warning, Effect::WrongValues);
    }
}

/// The keys that only a core program is held to.
pub fn check_core(config: &ProgramConfig, log: &mut Log) {
    let Span { file, range } = &config.json.span;
    let Some(rules) = log.release.loader.program_json.filter(|_| !file.is_vanilla) else { return };
    let opening = file.span(range.start..range.start + 1);
    let insert = |key: &str, value: &str| {
        let text = format!("\n    \"{key}\": {value},");
        Edit::new(file.span(opening.range.end..opening.range.end), text)
    };
    // `ShaderInstance` binds the format's attributes only inside its test for this key.
    if !config.binds_attributes {
        let warning = Rule::ProgramJson
            .warning("without `attributes`, the driver picks which input gets which attribute")
            .at(opening.clone())
            .fix(r#"add `"attributes": []`"#, [insert("attributes", "[]")]);
        log.add(warning, Effect::DrawsWrongly);
    }
    // `BlendMode.apply` acts only on a change, and all the game's programs have the same blend.
    if rules.applies_blend && config.blend != Some(Blend::GAMES) {
        let (message, span, edit) = match config.json.get("blend") {
            Some(blend) => (
                "this `blend` differs from that of the game's programs",
                blend.key_span(),
                Edit::new(blend.span.clone(), GAMES_BLEND),
            ),
            None => ("this program has no `blend`", opening.clone(), insert("blend", GAMES_BLEND)),
        };
        let warning = Rule::ProgramBlend
            .warning(message)
            .at(span)
            .note("it overrides the game's blending, for this draw and for the next program's")
            .fix(format!("write `\"blend\": {GAMES_BLEND}`"), [edit]);
        log.add(warning, Effect::DrawsWrongly);
    }
}
