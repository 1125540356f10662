//! Packs that have overlays of their own.

use skywright::pack::Overlay;

use super::*;

/// A `pack.mcmeta` with one overlay, called `new`. Each range is of formats.
fn with_overlay([first, last]: [u32; 2], [start, end]: [u32; 2]) -> String {
    let overlays = vec![Overlay { directory: "new".into(), formats: formats_of(start, end) }];
    Manifest { kind: PackKind::Resources, formats: formats_of(first, last), overlays }.text("")
}

fn painting(color: &str) -> String {
    format!("#version 150\nout vec4 color;\nvoid main() {{ color = {color}; }}\n")
}

#[test]
fn an_overlay_that_reached_the_old_end_reaches_the_new_one() {
    let mut pack = pack_for("1.21.5", &[("core/particle.fsh", OLD_FRAGMENT)]);
    pack.insert("pack.mcmeta", with_overlay([46, 55], [55, 55]));
    let model = "assets/minecraft/items/stick.json";
    pack.insert(format!("new/{model}"), "{}");
    let stack = Stack::new(&[ported(&pack, "26.3").pack], &Vanilla::built_in(release("26.3")));
    assert!(stack.find(model).is_some());

    let flat = port(&pack, &Options { only: true, ..Options::to(release("26.3")) }).unwrap();
    let paths: Vec<_> = flat.pack.paths().collect();
    assert_eq!(paths, [model, "assets/minecraft/shaders/core/particle.fsh", "pack.mcmeta"]);
    assert!(flat.passes());
}

#[test]
fn the_authors_later_overlay_is_kept_and_carried_on_beside_the_older_files() {
    let files = [
        ("core/particle.fsh", OLD_FRAGMENT),
        ("core/rendertype_text.fsh", OLD_FRAGMENT),
        ("include/spare.glsl", "const vec4 SPARE = vec4(0.25);\n"),
    ];
    let mut pack = pack_for("1.21.5", &files);
    pack.insert("pack.mcmeta", with_overlay([55, 64], [63, 64]));
    let newer = painting("SPARE").replace("out", "#moj_import <spare.glsl>\nout");
    pack.insert("new/assets/minecraft/shaders/core/rendertype_text.fsh", &*newer);
    let effect = "assets/minecraft/post_effect/own.json";
    pack.insert(format!("new/{effect}"), r#"{"targets": {"mine": {}}}"#);

    let new = carried(&pack, "1.21.5", "26.3").pack;
    assert_eq!(text_on(&new, "1.21.6", "core/rendertype_text.fsh"), newer);
    assert!(text_on(&new, "26.3", "core/text.fsh").contains("color = SPARE;"));
    assert!(text_on(&new, "26.3", "core/particle.fsh").contains("// Less green."));
    let stack = Stack::new(&[new], &Vanilla::built_in(release("26.3")));
    assert!(stack.find(effect).unwrap().text().unwrap().text.contains("mine"));
}

#[test]
fn the_root_takes_over_where_the_authors_older_overlay_ends() {
    let mut pack = pack_for("1.21.5", &[("core/particle.fsh", &painting("vec4(0.25)"))]);
    pack.insert("pack.mcmeta", with_overlay([55, 64], [55, 55]));
    pack.insert("new/assets/minecraft/shaders/core/particle.fsh", OLD_FRAGMENT);
    let new = carried(&pack, "1.21.5", "26.3").pack;
    for game in ["1.21.6", "26.3"] {
        assert!(text_on(&new, game, "core/particle.fsh").contains("vec4(0.25)"), "{game}");
    }
}

#[test]
fn an_overlays_file_is_taken_up_on_the_first_release_that_uses_it() {
    let mut pack = pack_for("1.21.11", &[("core/rendertype_text.fsh", &painting("vec4(0.5)"))]);
    pack.insert("pack.mcmeta", with_overlay([75, 88], [84, 88]));
    pack.insert("new/assets/minecraft/shaders/core/text.fsh", painting("vec4(0.25)"));
    let new = carried(&pack, "1.21.11", "26.3").pack;
    assert!(text_on(&new, "26.1", "core/rendertype_text.fsh").contains("vec4(0.5)"));
    assert!(text_on(&new, "26.3", "core/text.fsh").contains("vec4(0.25)"));
}

#[test]
fn what_mods_read_in_an_overlays_entry_is_kept() {
    let mut pack = pack_for("26.2", &[]);
    let entry = r#"{"directory": "a", "min_format": 88, "max_format": 88, "condition": "mod"}"#;
    let formats = r#""description": "", "min_format": 88, "max_format": 88"#;
    let metadata = format!(r#"{{"pack": {{{formats}}}, "overlays": {{"entries": [{entry}]}}}}"#);
    pack.insert("pack.mcmeta", metadata);
    let written = ported(&pack, "26.3").pack.read("pack.mcmeta").unwrap();
    assert!(String::from_utf8_lossy(&written).contains(r#""condition": "mod""#));
}

#[test]
fn formats_that_cannot_be_made_out_are_not_written_over() {
    let folder = Folder::with_faces(8);
    for (old, new, cause) in [
        ("\"min_format\": 84", "\"min_format\": \"84\"", "`min_format` has to be a number"),
        ("\"min_format\": 88", "\"min_format\": \"88\"", "`min_format` has to be a number"),
        ("\"min_format\": 88", "\"min_format\": null", "`max_format` needs `min_format`"),
    ] {
        folder.write("old/pack.mcmeta", with_overlay([84, 88], [88, 88]).replace(old, new));
        for command in ["port old", "merge old old", "build faces --into old"] {
            folder.run(&format!("{command} -o new.zip")).fails_with(cause);
        }
    }
}

#[test]
fn an_older_file_that_an_overlay_stops_hiding_is_not_taken_for_a_newer_one() {
    // From 1.21.9 the game drops the first overlay for its old keys, and the second has ended.
    for end in [500, 64] {
        let mut pack = pack_for("1.21", &[("core/particle.fsh", &painting("vec4(0.25)"))]);
        let formats = r#""description": "", "pack_format": 34, "supported_formats": [34, 500]"#;
        let overlays =
            format!(r#"{{"entries": [{{"directory": "new", "formats": [55, {end}]}}]}}"#);
        pack.insert("pack.mcmeta", format!(r#"{{"pack": {{{formats}}}, "overlays": {overlays}}}"#));
        pack.insert("new/assets/minecraft/shaders/core/particle.fsh", OLD_FRAGMENT);
        let new = carried(&pack, "1.21.5", "1.21.9").pack;
        assert!(text_on(&new, "1.21.9", "core/particle.fsh").contains("// Less green."));
    }
}

#[test]
fn the_authors_later_stage_gets_its_includes_as_the_author_wrote_them() {
    let importing = |color| painting(color).replace("out", "#moj_import <tone.glsl>\nout");
    // For 26.2 the port moves the extension into the stages that it rewrites.
    let include =
        "#extension GL_ARB_gpu_shader5 : require\nfloat tone() { return fma(1.0, 1.0, 0.0); }\n";
    let files = [("core/gui.fsh", &*importing("vec4(tone())")), ("include/tone.glsl", include)];
    let mut pack = pack_for("26.1", &files);
    pack.insert("pack.mcmeta", with_overlay([84, 88], [88, 88]));
    pack.insert("new/assets/minecraft/shaders/core/stars.fsh", importing("vec4(0.5 * tone())"));
    let new = carried(&pack, "26.1", "26.3").pack;
    assert_eq!(text_on(&new, "26.2", "include/tone.glsl"), include);
    assert!(text_on(&new, "26.2", "core/gui.fsh").contains("tone_2.glsl"));
}
