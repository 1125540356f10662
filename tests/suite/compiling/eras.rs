//! Imports, defines and the cost of a failure, under each of the game's loaders.

use skywright::Rule;
use skywright::check::{Effect, check};

use super::options;
use crate::support::*;

const STAGE: &str = "shaders/core/position_color.fsh";
/// A release of each loader: programs by name, programs by id, loose uniforms, and blocks.
const ERAS: [&str; 4] = ["1.20.1", "1.21.4", "1.21.5", "1.21.8"];

fn shader(top: &str) -> String {
    format!("#version 150\n{top}\nout vec4 color;\nvoid main() {{ color = vec4(1.0); }}\n")
}

/// The rule and the worst effect of the first error on each of [`ERAS`].
fn first_errors(files: &[(&str, &str)]) -> [Option<(Rule, Effect)>; 4] {
    let mut pack = pack_of(files);
    pack.insert("pack.mcmeta", r#"{"pack": {"description": "", "pack_format": 15}}"#);
    ERAS.map(|name| {
        let report = check(std::slice::from_ref(&pack), &options(name));
        let first = report.findings.first().filter(|_| !report.passes())?;
        Some((first.diagnostic.rule?, *first.effects.keys().next()?))
    })
}

#[test]
fn a_missing_import_is_fatal_anywhere_only_from_1_21_2() {
    let fatal = Some((Rule::MissingImport, Effect::PacksOff));
    let import = "#moj_import <absent.glsl>";
    assert_eq!(first_errors(&[(STAGE, &shader(import))]), [fatal; 4]);
    let inactive = shader(&format!("#if 0\n{import}\n#endif"));
    assert_eq!(first_errors(&[(STAGE, &inactive)]), [None, fatal, fatal, fatal]);
    assert_eq!(
        first_errors(&[("shaders/core/unused.fsh", &shader(import))]),
        [None, fatal, fatal, fatal]
    );
}

#[test]
fn a_bad_name_is_fatal_even_when_inactive_only_before_1_21_2() {
    let fatal = Some((Rule::MalformedImport, Effect::PacksOff));
    for name in ["minecraft:fog.glsl", "Fog.glsl"] {
        let inactive = shader(&format!("#if 0\n#moj_import <{name}>\n#endif"));
        assert_eq!(first_errors(&[(STAGE, &inactive)]), [fatal, None, None, None]);
    }
}

#[test]
fn an_angle_import_may_leave_its_folder_only_before_1_21_2() {
    let files =
        [(STAGE, &*shader("#moj_import <../other/a.glsl>")), ("shaders/other/a.glsl", "float a;")];
    let missing = Some((Rule::MissingImport, Effect::PacksOff));
    assert_eq!(first_errors(&files), [None, missing, missing, missing]);
}

#[test]
fn a_stage_that_does_not_link_only_draws_nothing_before_1_21_2() {
    let [undrawn, fatal] =
        [Effect::NothingDrawn, Effect::PacksOff].map(|effect| Some((Rule::Compile, effect)));
    assert_eq!(first_errors(&[(STAGE, "#version 150\nfloat a;")]), [undrawn, fatal, fatal, fatal]);
    assert_eq!(first_errors(&[(STAGE, &shader("error"))]), [fatal; 4]);
}

#[test]
fn a_post_effect_cannot_import_before_1_21_2() {
    let found = first_errors(&[("shaders/program/blit.fsh", &shader("#moj_import <fog.glsl>"))]);
    assert_eq!(
        found.map(|error| error.map(|(rule, _)| rule)),
        [Some(Rule::WrongDialect), None, None, None]
    );
}

#[test]
fn defines_come_from_program_json_only_in_1_21_2_to_1_21_4() {
    let json = r#"{"vertex": "core/position_color", "fragment": "core/position_color",
        "samplers": [], "uniforms": [
            {"name": "ModelViewMat", "type": "matrix4x4", "count": 16, "values": []},
            {"name": "ProjMat", "type": "matrix4x4", "count": 16, "values": []}],
        "defines": {"values": {"TINT": "vec2(1, 2)"}, "flags": ["ON"]}}"#;
    let stage = shader("#ifdef ON\nconst vec2 tint = TINT;\n#else\n#error\n#endif");
    let [_, ids, loose, _] =
        first_errors(&[(STAGE, &stage), ("shaders/core/position_color.json", json)]);
    assert_eq!([ids, loose], [None, Some((Rule::Compile, Effect::PacksOff))]);
}
