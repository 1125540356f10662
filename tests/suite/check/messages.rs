//! How findings are told: folded, narrowed, allowed, and as data.

use serde_json::{Value, json};
use skywright::Rule;
use skywright::check::format::Format;
use skywright::check::{Options, Report, check};
use skywright::pack::Pack;

use super::{STARS, shader};
use crate::support::*;

fn on_26_1(pack: Pack) -> Report {
    check(&[pack], &Options { releases: release("26.1").into(), ..Options::default() })
}

fn as_json(report: &Report, format: Format) -> Value {
    serde_json::from_str(&report.format(format, false)).unwrap()
}

#[test]
fn allowing_a_rule_never_turns_a_refusal_into_ok() {
    let allowed = Rule::ALL.to_vec();
    for name in super::names_in("shader-tests") {
        let pack = [Pack::open(format!("shader-tests/{name}").as_ref()).unwrap()];
        let said = std::fs::read_to_string(format!("shader-tests/{name}/expected.txt")).unwrap();
        let is_sample = ["compile.semi", "pack-meta", "no-release", "limit", "texture", "post-"]
            .iter()
            .any(|start| name.starts_with(start));
        if is_sample {
            let words = ["switches off", "does not list", "error[limit]", "error[no-release]"];
            let is_refused = words.iter().any(|words| said.contains(words));
            let report = check(&pack, &Options { allowed: allowed.clone(), ..Options::default() });
            assert_eq!(report.passes(), !is_refused, "{name}");
        }
    }
}

#[test]
fn repeats_are_folded_for_people_and_all_listed_for_tools() {
    let mut pack = pack_of(&[]);
    for index in 0..300 {
        pack.insert(format!("assets/minecraft/shaders/core/A{index}.fsh"), "");
        pack.insert(format!("assets/minecraft/shaders/core/a{index}.fsh"), shader(""));
    }
    let report = on_26_1(pack);
    let text = report.format(Format::Human, false);
    assert!(text.lines().count() < 60, "{text}");
    assert!(
        text.contains("and in 296 more places") && text.contains("292 more findings"),
        "{text}"
    );
    assert_eq!(report.format(Format::Short, false).matches(": warning: ").count(), 600);
}

#[test]
fn a_flood_of_missing_textures_is_a_short_report() {
    let source = |index| json!({ "type": "single", "resource": format!("own:t{index}") });
    let atlas = json!({ "sources": (0..20_000).map(source).collect::<Value>() }).to_string();
    let report = on_26_1(pack_of(&[("atlases/blocks.json", &atlas)]));
    assert!(report.format(Format::Short, false).contains("and 19977 more"));
    assert!(report.passes() && report.format(Format::Human, false).len() < 10_000);
}

#[test]
fn json_holds_second_places_and_edits_that_cure() {
    let input = r#"{"sampler_name": "In", "target": "main"}"#;
    let effect = |inputs: &str, output: &str| {
        let shaders = r#""vertex_shader": "core/screenquad", "fragment_shader": "post/invert""#;
        format!(r#"{{"passes": [{{{shaders}, "inputs": [{inputs}], "output": "{output}"}}]}}"#)
    };
    let first_finding = |text: &str| {
        let report = on_26_1(pack_of(&[("post_effect/blur.json", text)]));
        as_json(&report, Format::Json)["findings"][0].take()
    };
    let twice = effect(&[input; 2].join(","), "main");
    let finding = first_finding(&twice);
    assert_eq!(finding["labels"][0]["column"], twice.find("\"In\"").unwrap() + 1);
    assert_eq!(finding["column"], twice.rfind("\"In\"").unwrap() + 1);

    let mut misspelt = effect("", "mian");
    let edit = first_finding(&misspelt)["fixes"][0]["edits"][0].take();
    let [start, end] = ["column", "end_column"].map(|key| edit[key].as_u64().unwrap() as usize - 1);
    misspelt.replace_range(start..end, edit["text"].as_str().unwrap());
    assert_eq!(misspelt, effect("", "main"));
}

#[test]
fn every_sarif_result_has_a_location() {
    let mut newer = Pack::default();
    newer.insert(
        "pack.mcmeta",
        r#"{"pack": {"description": "", "min_format": 104, "max_format": 104}}"#,
    );
    let report = check(&[pack_of(&[]), newer], &Options::default());
    let result = &as_json(&report, Format::Sarif)["runs"][0]["results"][0];
    assert_eq!(result["ruleId"], "no-release");
    assert_eq!(
        result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "pack.mcmeta"
    );
}

#[test]
fn one_file_is_checked_within_its_pack() {
    let folder = Folder::empty();
    let good = shader("#moj_import <own.glsl>");
    let files = [
        (STARS, good.as_str()),
        ("shaders/include/own.glsl", "// Nothing."),
        ("shaders/core/gui.fsh", "#version 330\nbroken"),
    ];
    for (path, text) in files {
        folder.write(&format!("pack/assets/minecraft/{path}"), text);
    }
    folder.write("pack/pack.mcmeta", &*pack_of(&[]).read("pack.mcmeta").unwrap());
    let in_core = |name| {
        folder.run_in("pack/assets/minecraft/shaders/core", &format!("check {name} --game 26.1"))
    };
    let out = in_core("stars.fsh").succeeds();
    assert!(out.contains("the rest of the pack has 1 error") && !out.contains("gui"), "{out}");
    in_core("gui.fsh").fails_with("gui.fsh:2:1");
    folder
        .run("check pack/assets/minecraft/shaders/core/gui.fsh --game 26.1 --format short")
        .fails_with("pack/assets/minecraft/shaders/core/gui.fsh:2:1: error: ");
    folder.write("loose.vsh", "");
    folder.run("check loose.vsh").fails_with("no folder above it holds a `pack.mcmeta`");
}

#[test]
fn a_backend_leaves_out_what_only_the_other_refuses() {
    let folder = Folder::empty();
    let pack = pack_of(&[(STARS, &shader("uniform sampler2D Unbound;"))]);
    pack.write(&folder.path("pack")).unwrap();
    folder.run("check pack --game 26.2 --backend opengl").succeeds();
    folder.run("check pack --game 26.2 --backend vulkan").fails_with("on 26.2 with Vulkan");
}

#[test]
fn a_release_that_the_pack_does_not_declare_is_named() {
    let folder = Folder::empty();
    folder.write(
        "pack/pack.mcmeta",
        r#"{"pack": {"description": "", "min_format": 75, "max_format": 75}}"#,
    );
    let out = folder.run("check pack --game 1.21.11..26.1.2,26.2").succeeds();
    assert!(out.contains("[undeclared-release]: this pack does not declare 26.1 to 26.2"), "{out}");
    let refused = folder.run("check pack --game 93");
    assert!(refused.code == 2 && refused.err.contains("snapshots between 26.2"), "{}", refused.err);
}

#[test]
fn a_shader_is_printed_as_the_compiler_gets_it() {
    let folder = Folder::empty();
    let terrain = shader("#moj_import <own.glsl>");
    let files = [("shaders/core/terrain.fsh", &*terrain), ("shaders/include/own.glsl", "int own;")];
    pack_of(&files).write(&folder.path("pack")).unwrap();
    let all = folder.run("check pack --game 26.1 --print core/terrain.fsh").succeeds();
    assert!(all.matches("// ==== 26.1 with OpenGL").count() > 1, "{all}");
    let file = "pack/assets/minecraft/shaders/core/terrain.fsh";
    let print = |name| folder.run(&format!("check {file} --game 26.1 --print --pipeline {name}"));
    let one = print("cutout_terrain").succeeds();
    assert!(
        one.starts_with("#version 330\n#define ALPHA_CUTOUT") && one.contains("int own;"),
        "{one}"
    );
    print("cutout").fails_with("`cutout_terrain`");
}

#[cfg(unix)]
#[test]
fn the_action_takes_its_inputs_as_people_write_them() {
    let action = std::fs::read_to_string("action.yml").unwrap();
    let (_, script) = action.rsplit_once("run: |").unwrap();
    let folder = Folder::empty();
    folder.write("step.sh", script);
    let program = folder.place(".skywright/bin/skywright");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_skywright"), program).unwrap();
    pack_of(&[("shaders/core/unused.fsh", &shader(""))]).write(&folder.path("pack")).unwrap();
    let run =
        |deny| folder.shell(&format!("PACK=pack GAME='26.1, 26.2' DENY={deny} bash -e step.sh"));
    assert!(run("False").succeeds().contains("checked 26.1 to 26.2"));
    assert_eq!(["True", "true", "yes"].map(|deny| run(deny).code), [1, 1, 2]);
}
