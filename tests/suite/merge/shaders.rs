//! Two packs' versions of one shader.

use std::fmt::Write;

use skywright::pack::Pack;

use super::{declaring, pack_with};
use crate::support::*;

const STARS: &str = "@shaders/core/stars";

const VERTEX: &str = "#version 330
#extension GL_ARB_separate_shader_objects : require
#include <minecraft:dynamictransforms.glsl>
#include <minecraft:projection.glsl>
layout(location = 0) in vec3 Position;
void main() {
    gl_Position = ProjMat * ModelViewMat * vec4(Position.x * 1.0, Position.y * 1.0, Position.z, 1.0);
}
";
const FRAGMENT: &str = "#version 330
#extension GL_ARB_separate_shader_objects : require
layout(location = 0) out vec4 fragColor;
void main() {
    fragColor = vec4(0.0, 0.0, 0.0, 1.0);
}
";

/// Holds a stand-in for 26.3's jar, and the packs `a` and `b` with these stages.
fn packs(a: [String; 2], b: [String; 2]) -> Folder {
    let folder = Folder::empty();
    let jar = [VERTEX.into(), FRAGMENT.into()];
    for (name, [vertex, fragment]) in [("jar", jar), ("a", a), ("b", b)] {
        let files = [(&*format!("{STARS}.vsh"), &*vertex), (&*format!("{STARS}.fsh"), &*fragment)];
        pack_with(declaring(97, 97), &files).write(&folder.path(name)).unwrap();
    }
    folder.write("jar/version.json", r#"{"id": "26.3"}"#);
    folder
}

fn recoloured(old: &str, new: &str) -> [String; 2] {
    [VERTEX.into(), FRAGMENT.replacen(old, new, 1)]
}

/// The colours that the stars add to a night sky.
fn stars_of(folder: &Folder, name: &str) -> [bool; 3] {
    let pack = Pack::open(&folder.path(name)).unwrap();
    let shot = camera(Some(&pack), release("26.3"))(&looking(0.0, -40.0, 18_000.0));
    let brightest =
        shot.pixels().filter(|pixel| pixel.0[..3].contains(&255)).min_by_key(|pixel| pixel.0);
    [0, 1, 2].map(|channel| brightest.expect("a star shows")[channel] == 255)
}

#[test]
fn changes_to_one_line_both_show() {
    let folder = packs(recoloured("(0.0", "(1.0"), recoloured("0.0, 1.0", "1.0, 1.0"));
    let report = folder.run("merge a b -o out.zip --vanilla jar").succeeds();
    assert!(
        report.contains("stars.fsh: combined, by comparing with the game's file from 26.3"),
        "{report}"
    );
    assert_eq!(stars_of(&folder, "out.zip"), [true, false, true]);
}

#[test]
fn varyings_that_both_add_get_locations_of_their_own() {
    let adding = |name: &str, channel: &str| {
        let declared = |text: &str, direction| {
            text.replace(
                "void main",
                &format!("layout(location = 0) {direction} float {name};\nvoid main"),
            )
        };
        let [mut vertex, mut fragment] =
            [declared(VERTEX, "out"), declared(FRAGMENT, "in")].map(|text| text.replace("}\n", ""));
        writeln!(vertex, "    {name} = 1.0;\n}}").unwrap();
        writeln!(fragment, "    fragColor.{channel} = {name};\n}}").unwrap();
        [vertex, fragment]
    };
    let folder = packs(adding("red", "r"), adding("green", "g"));
    folder.run("merge a b -o out.zip --vanilla jar").succeeds();
    assert_eq!(stars_of(&folder, "out.zip"), [true, true, false]);
}

#[test]
fn a_conflict_shows_both_sides_and_writes_nothing_unless_a_pack_is_preferred() {
    let folder = packs(recoloured("(0.0, 0.0", "(1.0, 0.0"), recoloured("(0.0, 0.0", "(0.1, 1.0"));
    for (base, cause) in [
        ("--vanilla jar", "change this in different ways"),
        ("--no-jar", "have different versions"),
    ] {
        let ran = folder.run(&format!("merge a b -o out.zip {base}"));
        assert!(
            ran.err.contains("vec4(1.0, 0.0") && ran.err.contains("vec4(0.1, 1.0"),
            "{}",
            ran.err
        );
        ran.fails_with(cause);
        assert!(!folder.path("out.zip").exists());
        for (winner, colors) in [("a", [true, false, false]), ("./b/", [false, true, false])] {
            let ran = folder.run(&format!("merge a b -o won.zip {base} --prefer {winner}"));
            assert!(ran.err.contains("is kept"), "{}", ran.err);
            ran.succeeds();
            assert_eq!(stars_of(&folder, "won.zip"), colors);
        }
    }
}

#[test]
fn versions_that_differ_only_in_layout_need_no_jar() {
    let folder = packs(recoloured("(0.0", "(1.0"), recoloured("(0.0", "( /* red */\r\n1.0"));
    folder.run("merge a b -o out.zip --no-jar").succeeds();
}

#[test]
fn a_result_that_the_game_would_refuse_is_not_written() {
    let declaring =
        |value: &str| recoloured("void main", &format!("const float SHADE = {value};\nvoid main"));
    let folder = packs(declaring("1.0"), declaring("2.0"));
    folder
        .run("merge a b -o out.zip --vanilla jar")
        .fails_with("only when the packs are put together");
    assert!(!folder.path("out.zip").exists());
}

#[test]
fn programs_that_list_different_uniforms_list_them_all() {
    let listing = |name: &str| {
        let uniform =
            serde_json::json!({ "name": name, "type": "float", "count": 1, "values": [0] });
        let program = serde_json::json!({ "vertex": "a", "fragment": "a", "uniforms": [uniform] });
        let metadata = serde_json::json!({ "pack": { "description": "", "pack_format": 34 } });
        pack_with(metadata, &[("@shaders/core/unused.json", &program.to_string())])
    };
    let pack = super::merged(&[listing("GameTime"), listing("FogEnd")]).pack;
    assert_eq!(
        super::json_of(&pack, "@shaders/core/unused.json")["uniforms"].as_array().unwrap().len(),
        2
    );
}

#[test]
fn a_program_with_a_spare_brace_that_the_game_never_reads_is_joined() {
    let metadata = serde_json::json!({ "pack": { "description": "", "pack_format": 34 } });
    let packs = [("A", ""), ("B", "}")].map(|(name, spare)| {
        let text = format!(r#"{{"vertex": "a", "samplers": [{{"name": "{name}"}}]}}{spare}"#);
        pack_with(metadata.clone(), &[("@shaders/core/unused.json", &text)])
    });
    let program = super::json_of(&super::merged(&packs).pack, "@shaders/core/unused.json");
    assert_eq!(program["samplers"], serde_json::json!([{ "name": "B" }, { "name": "A" }]));
}
