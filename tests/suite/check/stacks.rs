//! What one pack takes from another.

use skywright::Rule;
use skywright::check::{Options, check};
use skywright::pack::Pack;

use super::{STARS, shader};
use crate::support::*;

/// Each `hidden-file` finding on `game`, with its notes.
fn hidden(packs: &[Pack], game: &str) -> Vec<String> {
    let report = check(packs, &Options { releases: release(game).into(), ..Options::default() });
    let findings = report.findings.iter().map(|finding| finding.explained());
    let hidden = findings.filter(|diagnostic| diagnostic.rule == Some(Rule::HiddenFile));
    hidden.map(|diagnostic| diagnostic.to_string()).collect()
}

#[test]
fn a_hidden_shader_or_include_is_reported_unless_it_is_a_copy() {
    let lower = pack_of(&[(STARS, &shader("")), ("shaders/include/own.glsl", "// One.\n")]);
    let copy = pack_of(&[(STARS, &shader("").replace('\n', "\r\n"))]);
    assert_eq!(hidden(&[lower.clone(), copy], "26.1"), [""; 0]);
    let higher = pack_of(&[(STARS, &shader("// Two.")), ("shaders/include/own.glsl", "// Two.")]);
    let [stage, include] = hidden(&[lower, higher], "26.1").try_into().unwrap();
    assert!(stage.contains("does to the sky is lost") && stage.contains("`stars`"), "{stage}");
    assert!(include.contains("own.glsl") && include.contains("higher pack's text"), "{include}");
}

#[test]
fn a_filter_hides_a_file_too() {
    let mut higher = Pack::default();
    let pack = r#""pack": {"description": "", "min_format": 84, "max_format": 84}"#;
    higher.insert(
        "pack.mcmeta",
        format!(r#"{{{pack}, "filter": {{"block": [{{"path": "own"}}]}}}}"#),
    );
    let lower = pack_of(&[("shaders/include/own.glsl", "// One.")]);
    let [finding] = hidden(&[lower, higher], "26.1").try_into().unwrap();
    assert!(finding.contains("goes by `pack.mcmeta` instead"), "{finding}");
}

#[test]
fn stages_from_two_packs_are_reported() {
    let vertex =
        "#version 330\nin vec3 Position;\nvoid main() { gl_Position = vec4(Position, 1); }";
    let packs = [pack_of(&[("shaders/core/stars.vsh", vertex)]), pack_of(&[(STARS, &shader(""))])];
    let [finding] = hidden(&packs, "26.1").try_into().unwrap();
    assert!(finding.contains("from another pack") && finding.contains("stars.vsh"), "{finding}");
}

#[test]
fn a_sky_under_another_packs_sun_shader_is_reported_and_its_picture_stays() {
    let folder = Folder::with_faces(8);
    let sky = folder.build_input("faces").pack;
    folder.flat("sun.png", [9; 4]);
    let mut other = pack_of(&[("shaders/core/position_tex.fsh", &shader(""))]);
    other.insert("assets/minecraft/textures/environment/celestial/sun.png", folder.read("sun.png"));
    let [shader, sun] = hidden(&[sky, other], "26.1").try_into().unwrap();
    let both = format!("{shader}{sun}");
    assert!(
        both.contains("position_tex.fsh") && both.contains("does to the sky is lost"),
        "{both}"
    );
    assert!(
        both.contains("celestial/sun.png") && both.contains("takes the sprite `sun`"),
        "{both}"
    );
}
