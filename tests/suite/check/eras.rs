//! Program JSON, post effects and textures, as the older releases read them.

use serde_json::{Value, json};
use skywright::check::format::Format;
use skywright::check::{Options, Report, check};
use skywright::game::Releases;
use skywright::pack::{Manifest, Overlay, Pack, PackKind, formats_of};

const VERTEX: &str =
    "#version 150\nin vec3 Position;\nvoid main() { gl_Position = vec4(Position, 1.0); }\n";
const FRAGMENT: &str = "#version 150\nout vec4 color;\nvoid main() { color = vec4(1.0); }\n";
const RELOAD_FAILS: &str = "the reload fails";
const FAILS_IN_PLAY: &str = "when the effect is first used";

/// Checks a pack that declares `games`, with `files` below its `assets/minecraft`.
fn checked(games: &str, files: &[(&str, &[u8])]) -> Report {
    let releases: Releases = games.parse().unwrap();
    let ends = [releases.oldest(), releases.newest()];
    let [first, last] = ends.map(|release| release.unwrap().resource_format.major);
    let formats = formats_of(first, last);
    let mut pack = Pack::default();
    pack.insert(
        "pack.mcmeta",
        Manifest { kind: PackKind::Resources, formats, overlays: vec![] }.text(""),
    );
    for (path, content) in files {
        pack.insert(format!("assets/minecraft/{path}"), *content);
    }
    check(&[pack], &Options { releases, ..Options::default() })
}

/// Asserts that there is one finding for each of `wanted`, whose line holds all those words.
#[track_caller]
fn assert_finds(report: &Report, wanted: &[&[&str]]) {
    let text = report.format(Format::Short, false);
    assert_eq!(report.findings.len(), wanted.len(), "{text}");
    for words in wanted {
        let is_it = |line: &str| words.iter().all(|word| line.contains(word));
        assert!(text.lines().any(is_it), "no {words:?} in\n{text}");
    }
}

fn with_program(games: &str, program: &str) -> Report {
    let files = [
        ("shaders/core/position.json", program.as_bytes()),
        ("shaders/core/own.vsh", VERTEX.as_bytes()),
        ("shaders/core/own.fsh", FRAGMENT.as_bytes()),
    ];
    let mut report = checked(games, &files);
    // With the JSON refused, nothing names the two shaders.
    report.findings.retain(|finding| !finding.diagnostic.message.starts_with("nothing uses"));
    report
}

fn program(stage: &str, more: Value) -> String {
    let blend = json!({ "func": "add", "srcrgb": "src_alpha", "dstrgb": "ONE_MINUS_SRC_ALPHA" });
    let mut program =
        json!({ "vertex": stage, "fragment": stage, "attributes": [], "blend": blend });
    program.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    program.to_string()
}

#[test]
fn a_program_names_its_shaders_by_path_and_then_by_id() {
    let by_path = with_program("1.20.1..1.21.4", &program("own", json!({})));
    assert_finds(&by_path, &[&["by its id", "on 1.21.2 to 1.21.4", RELOAD_FAILS]]);
    assert_eq!(by_path.findings[0].diagnostic.fixes[0].edits[1].text, "minecraft:core/own");
    let by_id = with_program("1.20.1..1.21.4", &program("minecraft:core/own", json!({})));
    assert_finds(&by_id, &[&["not a path", "on 1.20 to 1.21.1", RELOAD_FAILS]]);
}

#[test]
fn only_the_releases_with_ids_take_comments_in_a_program() {
    let commented = |stage| format!("// Mine.\n{}", program(stage, json!({})));
    assert_finds(&with_program("1.21.1", &commented("own")), &[&["comments", RELOAD_FAILS]]);
    assert_finds(&with_program("1.21.4", &commented("core/own")), &[]);
}

#[test]
fn blend_and_attributes_matter_where_they_are_read_and_their_fixes_cure() {
    let mut text = r#"{"vertex": "own", "fragment": "own"}"#.to_owned();
    let report = with_program("1.20.1..1.21.1", &text);
    assert_finds(
        &report,
        &[&["no `blend`", "on 1.20 to 1.20.6"], &["`attributes`", "on 1.20 to 1.20.4"]],
    );
    for finding in &report.findings {
        let edit = &finding.diagnostic.fixes[0].edits[0];
        text.replace_range(edit.span.range.clone(), &edit.text);
    }
    assert_finds(&with_program("1.20.1..1.21.1", &text), &[]);
}

#[test]
fn a_listed_uniform_needs_a_known_type_and_all_its_values() {
    let listing = |ty, values| {
        let uniform = json!({ "name": "Own", "type": ty, "count": 3, "values": values });
        with_program("1.21.4", &program("core/own", json!({ "uniforms": [uniform] })))
    };
    assert_finds(&listing("float", json!([1])), &[]);
    assert_finds(&listing("float", json!([1, 2])), &[&["3 numbers", RELOAD_FAILS]]);
    assert_finds(&listing("vec3", json!([1, 2, 3])), &[&["warning", "type \"vec3\""]]);
}

#[test]
fn a_programs_defines_reach_its_shaders_and_have_to_be_strings() {
    let fragment = FRAGMENT.replace("1.0", "LEVEL");
    let defining = |level| {
        let program = program("core/own", json!({ "defines": { "values": { "LEVEL": level } } }));
        let files = [
            ("shaders/core/position.json", program.as_bytes()),
            ("shaders/core/own.vsh", VERTEX.as_bytes()),
            ("shaders/core/own.fsh", fragment.as_bytes()),
        ];
        checked("1.21.4", &files)
    };
    assert_finds(&defining(json!("0.5")), &[]);
    assert!(defining(json!(0.5)).findings[0].diagnostic.message.contains("has to be a string"));
}

#[test]
fn program_json_is_stale_only_if_no_declared_release_reads_it() {
    let program = program("core/position", json!({}));
    let stale = |games| {
        let report = checked(games, &[("shaders/core/position.json", program.as_bytes())]);
        report.format(Format::Short, false).contains("no longer read")
    };
    assert_eq!([stale("1.21.4..1.21.6"), stale("1.21.5..1.21.6")], [false, true]);
}

#[test]
fn an_effect_by_names_is_held_to_its_targets_uniforms_and_textures() {
    let effect = |name: &str, more: Value| {
        let mut pass = json!({ "name": "blit", "intarget": "minecraft:main", "outtarget": "swap" });
        pass.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        let text = json!({ "targets": ["swap"], "passes": [pass] }).to_string();
        checked("1.20.1..1.21.1", &[(&format!("shaders/post/{name}.json"), text.as_bytes())])
    };
    assert_finds(&effect("creeper", json!({})), &[]);
    let bare_main = json!({ "intarget": "main" });
    assert_finds(
        &effect("creeper", bare_main.clone()),
        &[&["no target `main`", "goes on without"]],
    );
    assert_finds(&effect("transparency", bare_main), &[&["no target `main`", FAILS_IN_PLAY]]);
    let uniforms = json!({ "uniforms": [{ "name": "Tint", "values": [1] }] });
    assert_finds(&effect("creeper", uniforms), &[&["lists no uniform `Tint`"]]);
    let texture = json!({ "name": "Own", "id": "own", "width": 1, "height": 1, "bilinear": false });
    let missing = effect("creeper", json!({ "auxtargets": [texture] }));
    assert_finds(&missing, &[&["error", "textures/effect/own.png"]]);
    assert_finds(
        &effect("creeper", json!({ "name": "own" })),
        &[&["no `assets/minecraft/shaders/program/own.json`"]],
    );
}

#[test]
fn where_effects_compile_at_reload_one_that_never_runs_can_fail_it() {
    let text = json!({ "passes": [{ "program": "post/own", "output": "main" }] }).to_string();
    let report = checked("1.21.4", &[("post_effect/own.json", text.as_bytes())]);
    assert_finds(&report, &[&["never runs"], &["shaders/post/own.json", RELOAD_FAILS]]);
    let unreadable = checked("1.21.4", &[("post_effect/own.json", br#"{"passes": [{}]}"#)]);
    assert_finds(&unreadable, &[&["warning", "never runs"]]);
}

#[test]
fn the_uniforms_of_a_pass_are_a_list_on_1_21_5_and_then_blocks() {
    let uniform = json!({ "name": "ColorModulate", "type": "vec4", "values": [1, 1, 1, 1] });
    let pass = json!({
        "vertex_shader": "post/blit",
        "fragment_shader": "post/blit",
        "inputs": [{ "sampler_name": "In", "target": "main" }],
        "output": "swap",
        "uniforms": [uniform],
    });
    let text = json!({ "targets": { "swap": {} }, "passes": [pass] }).to_string();
    let report = checked("1.21.5..1.21.8", &[("post_effect/blur.json", text.as_bytes())]);
    assert_finds(
        &report,
        &[&["`uniforms` has to be an object", "on 1.21.6 to 1.21.8", FAILS_IN_PLAY]],
    );
}

#[test]
fn a_jpeg_as_the_sun_loads_then_is_missing_and_then_fails_the_reload() {
    let mut jpeg = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(8, 8).write_to(&mut jpeg, image::ImageFormat::Jpeg).unwrap();
    let report = checked("1.20.1..1.21.10", &[("textures/environment/sun.png", jpeg.get_ref())]);
    let outcomes =
        ["on 1.20.3 to 1.21.3: the pack loads", "on 1.21.4 to 1.21.10: the reload fails"];
    assert_finds(&report, &[&outcomes]);
}

#[test]
fn an_unused_shader_may_stand_in_an_overlay_to_replace_the_roots() {
    const PATH: &str = "assets/minecraft/shaders/core/position_tex.fsh";
    let overlays = vec![Overlay { directory: "new".into(), formats: formats_of(63, 63) }];
    let manifest = Manifest { kind: PackKind::Resources, formats: formats_of(63, 63), overlays };
    let mut pack = Pack::default();
    pack.insert("pack.mcmeta", manifest.text(""));
    pack.insert(format!("new/{PATH}"), FRAGMENT);
    let alone = check(std::slice::from_ref(&pack), &Options::default());
    assert_finds(&alone, &[&["nothing uses `core/position_tex.fsh`"]]);
    pack.insert(PATH, FRAGMENT);
    assert_finds(&check(&[pack], &Options::default()), &[]);
}
