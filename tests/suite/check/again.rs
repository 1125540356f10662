//! Checking again after an edit, as `--watch` and the language server do.

use proptest::prelude::*;
use skywright::check::format::Format;
use skywright::check::{Checker, Options, check};
use skywright::game::Api;
use skywright::pack::Vanilla;

use crate::support::*;

/// Each file, and the texts that it goes through. An empty one stands for no file.
const FILES: [(&str, &[&str]); 6] = [
    (
        "shaders/core/position_color.fsh",
        &[
            "#version 150\n#moj_import <own.glsl>\nout vec4 color;\nvoid main() { color = vec4(OWN); }",
            "#version 150\n#moj_import <own.glsl>\nin vec3 glow;\nout vec4 color;\nvoid main() { color = glow.xyzz; }",
            "#version 150\n#moj_import <fog.glsl>\n//#moj_import <own.glsl>\nvoid main() {}",
            "#version 150\nuniform float Own;\nout vec4 color;\nvoid main() { color = vec4(Own); }",
        ],
    ),
    (
        "shaders/core/position_color.vsh",
        &["#version 150\nout vec3 glow;\nvoid main() { glow = vec3(1); }", ""],
    ),
    (
        "shaders/include/own.glsl",
        &["#define OWN 1\n", "#moj_import <inner.glsl>\n", "// Nothing.\n", ""],
    ),
    ("shaders/include/inner.glsl", &["#define OWN 2\n", "#define OWN\n", ""]),
    ("shaders/include/fog.glsl", &["", "", "", "broken\n"]),
    (
        "shaders/core/position_color.json",
        &[
            "",
            r#"{"vertex": "core/position_color", "fragment": "core/position_color",
                "uniforms": [{"name": "Own", "type": "float", "count": 1, "values": [1]}]}"#,
            r#"{"vertex": "core/position_color", "fragment": "core/position_color"}"#,
        ],
    ),
];

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn a_check_after_any_edits_says_what_a_first_check_says(
        edits in prop::collection::vec((0..FILES.len(), 0..12_usize), 20),
    ) {
        let (mut checker, mut files) = (Checker::default(), FILES.map(|(path, texts)| (path, texts[0])));
        for (file, text) in edits {
            let texts = FILES[file].1;
            files[file].1 = texts[text % texts.len()];
            let present: Vec<_> = files.into_iter().filter(|(_, text)| !text.is_empty()).collect();
            let packs = [pack_of(&present)];
            let options = Options {
                releases: "1.21.4, 26.2".parse().unwrap(),
                api: (text == 0).then_some(Api::OpenGl),
                ..Options::default()
            };
            let [again, first] = [checker.check(&packs, &options), check(&packs, &options)];
            prop_assert_eq!(again.format(Format::Short, false), first.format(Format::Short, false));
        }
    }
}

#[test]
fn a_change_in_the_games_own_files_is_noticed() {
    let shader =
        "#version 330\n#moj_import <real.glsl>\nout vec4 color;\nvoid main() { color = TINT; }";
    let packs = [pack_of(&[("shaders/core/stars.fsh", shader)])];
    let (folder, mut checker) = (Folder::empty(), Checker::default());
    let verdicts = ["const vec4 TINT = vec4(1);", "const vec4 RENAMED = vec4(1);"].map(|include| {
        folder.write("game/assets/minecraft/shaders/include/real.glsl", include);
        let game = Vanilla::open(&folder.path("game"), Some(release("26.1"))).unwrap();
        let options =
            Options { releases: game.release.into(), vanilla: vec![game], ..Options::default() };
        checker.check(&packs, &options).passes()
    });
    assert_eq!(verdicts, [true, false]);
}

#[test]
fn a_shader_that_cannot_be_previewed_is_named_and_not_its_copy_for_another_release() {
    let shader = "#version 400\nin vec2 uv;\nout vec4 color;\nvoid main() { color = interpolateAtCentroid(uv).xyxy; }";
    let mut pack = pack_of(&[
        ("shaders/core/stars.vsh", "#version 400\nout vec2 uv;\nvoid main() { uv = vec2(0); }"),
        ("shaders/core/stars.fsh", shader),
    ]);
    pack.insert("new/assets/minecraft/shaders/core/stars.fsh", shader);
    pack.insert(
        "pack.mcmeta",
        r#"{"pack": {"description": "", "min_format": 69, "max_format": 84},
            "overlays": {"entries": [{"directory": "new", "min_format": 75, "max_format": 75}]}}"#,
    );
    let findings = check(&[pack], &Options::default()).findings;
    let spans = findings.iter().filter_map(|finding| finding.diagnostic.span.as_ref());
    let files: Vec<&str> = spans.map(|span| span.file.name.as_str()).collect();
    let path = "assets/minecraft/shaders/core/stars.fsh";
    assert_eq!(files, [path, &format!("new/{path}")]);
}
