//! `pack.mcmeta` and post effects in an editor.

use super::*;

const META: &str = "my pack/pack.mcmeta";

#[test]
fn a_format_is_explained_however_it_is_written() {
    let mut session = Session::new(&[]);
    for (keys, release) in [
        (r#""max_format": 8|8"#, "26.2"),
        (r#""max_format": [97, |1]"#, "26.3"),
        (r#""supported_formats": [34, |46]"#, "1.21.4"),
        (r#""supported_formats": {"min_inclusive": |46}"#, "1.21.4"),
    ] {
        let hover = session.hover(META, &format!(r#"{{"pack": {{{keys}}}}}"#));
        assert!(hover.ends_with(release), "{keys}: {hover}");
    }
    session.editor.quit();
}

#[test]
fn formats_are_offered_with_their_releases_in_json_that_is_not_yet_whole() {
    let mut session = Session::new(&[]);
    let offered = session.ask_in("completion", META, r#"{"pack": {"min_format": |"#);
    let mut offered = offered.as_array().unwrap().iter();
    assert!(offered.clone().map(|offer| offer["sortText"].as_str().unwrap()).is_sorted());
    assert_eq!(offered.find(|offer| offer["label"] == "88").unwrap()["detail"], "26.2");
    assert_eq!(session.offers(META, r#"{"pack": {"pack_format": |"#)[0], "64");
    assert!(session.offers(META, r#"{"pack": {"description": |"#).is_empty());
    session.editor.quit();
}

const EFFECT: &str = "my pack/assets/minecraft/post_effect/blur.json";
const GLOW: (&str, &str) = (
    "shaders/post/glow.fsh",
    "#version 330\nuniform sampler2D HaloSampler;\nuniform Glow { float Size; };\nvoid main() {}",
);

fn effect(keys: &str) -> String {
    format!(r#"{{"targets": {{"swap": {{}}}}, "passes": [{{{keys}}}]}}"#)
}

#[test]
fn a_pass_is_offered_the_shaders_targets_and_samplers_that_there_are() {
    let mut session = Session::new(&[GLOW]);
    let shaders = session.offers(EFFECT, &effect(r#""fragment_shader": "minecraft:p|""#));
    for id in ["minecraft:post/glow", "minecraft:post/blit"] {
        assert!(shaders.contains(&id.into()), "{shaders:?}");
    }
    assert!(!shaders.contains(&"minecraft:core/screenquad".into()));
    assert_eq!(session.offers(EFFECT, &effect(r#""output": "|""#)), ["minecraft:main", "swap"]);
    let input = r#""fragment_shader": "post/glow", "inputs": [{"sampler_name": "|"}]"#;
    assert_eq!(session.offers(EFFECT, &effect(input)), ["Halo"]);
    session.editor.quit();
}

#[test]
fn a_passes_shader_shows_the_uniforms_that_it_has_to_be_given() {
    let mut session = Session::new(&[GLOW]);
    let hover = session.hover(EFFECT, &effect(r#""fragment_shader": "post/g|low""#));
    assert!(hover.contains("HaloSampler;\nuniform Glow { float Size; };\n"), "{hover}");
    assert!(hover.contains("On 1.21.11 to 26.2"), "{hover}");
    session.editor.quit();
}

#[test]
fn a_data_pack_is_not_taken_for_a_resource_pack() {
    let mut session = Session::new(&[]);
    session.folder.write("my pack/data/own/function/tick.mcfunction", "");
    let text = r#"{"pack": {"min_format": |107}}"#;
    assert!(session.offers(META, text).is_empty());
    session.folder.write("my pack/assets/own/texts/rules.txt", "");
    assert!(!session.offers(META, text).is_empty());
    session.editor.quit();
}
