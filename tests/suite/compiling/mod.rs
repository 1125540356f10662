//! What `check` says of shaders that do not compile, and what it hands the compiler.

mod eras;
mod workers;

use std::sync::Arc;

use skywright::check::{Checker, Options, check, compiler_inputs};
use skywright::diagnostic::Severity;
use skywright::pack::Pack;
use skywright::{Diagnostic, Rule};

use crate::support::*;

const STARS: &str = "shaders/core/stars.fsh";
const LOCATIONS: &str = "#version 330\n#extension GL_ARB_separate_shader_objects : require\n";

fn options(name: &str) -> Options {
    Options { releases: release(name).into(), allowed: vec![Rule::Preview], ..Options::default() }
}

/// The findings about the pack's shaders, with the notes on what a player would see.
fn findings(pack: Pack, name: &str) -> Vec<Diagnostic> {
    let findings = check(&[pack], &options(name)).findings;
    let explained = findings.iter().map(|finding| finding.explained());
    explained
        .filter(|found| found.span.as_ref().is_none_or(|span| !span.file.name.ends_with("mcmeta")))
        .collect()
}

fn stars(code: &str, name: &str) -> Vec<Diagnostic> {
    findings(pack_of(&[(STARS, &format!("#version 330\n{code}\n"))]), name)
}

fn places(findings: &[Diagnostic]) -> Vec<&str> {
    findings.iter().map(|found| found.span.as_ref().unwrap().text()).collect()
}

/// The text of the finding's file once its first fix is applied.
fn fixed(found: &Diagnostic) -> String {
    let edit = &found.fixes[0].edits[0];
    let mut text = edit.span.file.text.clone();
    text.replace_range(edit.span.range.clone(), &edit.text);
    text
}

#[test]
fn every_error_is_told_and_none_that_only_follows_from_another() {
    let found = stars(
        "out vec4 color;
        float first() { return 1.0 +* 2.0; }
        vec2 second() { vec2 a = missing.xy; int whole = 0.5; return a + missing.zw }
        void main() { color = absent(first(), second()); }",
        "26.1",
    );
    assert_eq!(places(&found), ["*", "missing", "whole", "}", "absent"], "{found:#?}");
    assert!(fixed(&found[3]).contains("missing.zw; }"));
}

#[test]
fn the_preprocessor_goes_on_after_an_error() {
    let found = stars("#include <a.glsl>\n#include <b.glsl>\n#if 1 +\n#endif\n#defin A", "26.3");
    assert_eq!(places(&found), ["#include <a.glsl>", "#include <b.glsl>", "#if 1 +", "#defin A"]);
}

#[test]
fn a_second_declaration_points_at_the_first() {
    for (code, first) in [
        ("float twice; vec2 twice;", "twice"),
        ("void f(int a) {} void f(float a) {} void f(int b) {}", "f"),
        ("#define TWICE 1\n#define TWICE 2", "TWICE"),
        ("#moj_import <fog.glsl>\nuniform vec4 FogColor;", "#moj_import <fog.glsl>"),
        (
            "uniform vec4 FogColor;\n#moj_import <fog.glsl>\nvec4 f() { return FogColor * FogSkyEnd; }",
            "FogColor",
        ),
    ] {
        let found = stars(&format!("{code}\nvoid main() {{}}"), "26.1");
        let [Diagnostic { labels, span: Some(second), .. }] = &found[..] else {
            panic!("{found:#?}")
        };
        assert_eq!(
            labels.first().map(|label| label.span.range.start),
            second.file.text.find(first),
            "{found:#?}"
        );
        assert!(labels[0].span.range.start < second.range.start);
    }
}

#[test]
fn the_include_that_is_named_is_one_that_the_pipeline_supplies() {
    let shader = format!("{LOCATIONS}void main() {{ gl_Position = ModelViewMat[0]; }}\n");
    for (path, include) in [("terrain", "terrainglobals"), ("stars", "dynamictransforms")] {
        let path = format!("shaders/core/{path}.vsh");
        let found = findings(pack_of(&[(&path, &shader)]), "26.3");
        let cured = fixed(&found[0]);
        assert!(
            cured.contains(&format!("require\n#include <minecraft:{include}.glsl>\n")),
            "{cured}"
        );
        let left = findings(pack_of(&[(&path, &cured)]), "26.3");
        assert!(
            left.iter()
                .all(|found| ![Rule::Compile, Rule::UnknownUniform].contains(&found.rule.unwrap()))
        );
    }
}

#[test]
fn the_define_to_guard_with_is_named() {
    let hints = |declarations: &str, name: &str| {
        let shader = format!(
            "#version 330\n{declarations}\nout vec4 color;\nvoid main() {{ color = vec4({name}); }}\n"
        );
        findings(pack_of(&[("shaders/core/entity.fsh", &shader)]), "26.1").remove(0).hints
    };
    assert_eq!(hints("", "ALPHA_CUTOUT"), ["put it between `#ifdef ALPHA_CUTOUT` and `#endif`"]);
    let hidden = "#ifndef EMISSIVE\nfloat light;\n#endif";
    assert_eq!(hints(hidden, "light"), ["put it between `#ifndef EMISSIVE` and `#endif`"]);
    assert!(hints("", "nowhere").is_empty());
}

#[test]
fn a_long_comment_matters_only_before_an_import_or_the_version() {
    let level = |before: &str, after: &str| {
        let found =
            stars(&format!("{before}\n#moj_import <fog.glsl>\n{after}\nvoid main() {{}}"), "26.1");
        assert!(found.iter().all(|found| found.rule == Some(Rule::LongComment)));
        found.first().map(|found| found.severity)
    };
    let block = |length| format!("/*{}*/", "a".repeat(length));
    assert_eq!(level(&block(1078), &block(9000)), None);
    assert_eq!(level(&format!("float a; {}", block(9000)), ""), None);
    assert_eq!(level(&format!("{0}\n{0}", block(700)), ""), Some(Severity::Warning));
    assert_eq!(level(&"// a\n".repeat(500), ""), Some(Severity::Warning));
    assert_eq!(level(&format!("{}\nfloat a;", block(3080)), ""), Some(Severity::Error));
    let above_version = format!("{}\n#version 330\nvoid main() {{}}", block(3080));
    assert_eq!(
        findings(pack_of(&[(STARS, &above_version)]), "26.1")[0].rule,
        Some(Rule::LongComment)
    );
    assert_eq!(findings(pack_of(&[(STARS, &above_version)]), "26.3"), []);
}

#[test]
fn a_shader_is_printed_as_the_game_hands_it_over() {
    let printed = |stage: &str, include: &str, name: &str| {
        let pack =
            pack_of(&[("shaders/core/terrain.fsh", stage), ("shaders/include/a.glsl", include)]);
        let inputs = compiler_inputs(&[pack], &options(name), "core/terrain.fsh").unwrap();
        inputs.into_iter().find(|input| input.pipelines.contains("cutout_terrain")).unwrap().text
    };
    assert_eq!(
        printed(
            "#version 150\n#moj_import <a.glsl>\n#moj_import <a.glsl>\nend",
            "#version 330\na",
            "26.1"
        ),
        "#version 330\n#define ALPHA_CUTOUT 0.5\n#line 1 0\n#line 0 1\n/*#version 330*/\na\n\
         #line 2 0\n/*#moj_import <a.glsl>*/#line 3 0\nend"
    );
    assert_eq!(
        printed("// top\n#version 330\n#include <a.glsl>\nend", "a", "26.3"),
        "// top\n#version 330\n#define ALPHA_CUTOUT 0.5\n#line 3 0\n#line 1 1 // #include <a.glsl>\na\n#line 4 0\nend"
    );
}

#[test]
fn a_cancelled_check_compiles_nothing_and_the_next_one_is_whole() {
    let (packs, mut checker) = ([pack_of(&[(STARS, "#version 330\nerror")])], Checker::default());
    let cancelled = Options { cancelled: Arc::new(true.into()), ..options("26.1") };
    assert_eq!(checker.check(&packs, &cancelled).pipelines, 0);
    assert!(!checker.check(&packs, &options("26.1")).passes());
}

#[test]
fn what_published_packs_get_away_with_fails_only_for_some() {
    let found = stars("out float gl_FragDepth;\nvoid main() { gl_FragDepth = 1f; }", "26.1");
    assert_eq!(places(&found), ["gl_FragDepth", "1f"]);
    assert!(found.iter().all(|found| found.notes.last().unwrap().contains("for some players")));
    assert!(fixed(&found[1]).contains("= 1.0;"));
}

#[test]
fn a_character_that_cannot_be_seen_is_told_with_its_cause() {
    let pasted = stars("void\u{a0}main() {}", "26.1");
    assert_eq!(pasted[0].message, "GLSL has no invisible character U+00A0");

    let mut pack = pack_of(&[]);
    let utf_16 = "\u{feff}#version 330\nvoid main() {}\n".encode_utf16().flat_map(u16::to_le_bytes);
    pack.insert(format!("assets/minecraft/{STARS}"), utf_16.collect::<Vec<u8>>());
    let found = findings(pack, "26.1");
    assert!(found.len() == 1 && found[0].hints[0].contains("not as UTF-16"), "{found:#?}");

    let from_dos = stars("void main() {}\n\u{1a}", "26.1");
    assert_eq!(from_dos[0].message, "GLSL has no invisible character U+001A");
}

#[test]
fn a_fence_that_was_pasted_with_the_code_is_told_as_that() {
    let found = stars("```glsl\nvoid main() {}", "26.1");
    assert!(found[0].hints[0].contains("in chats"), "{found:#?}");
}

#[test]
fn a_byte_order_mark_is_the_only_error_in_an_include_with_a_version() {
    let pack = pack_of(&[
        (STARS, "#version 330\n#moj_import <own.glsl>\nvoid main() {}\n"),
        ("shaders/include/own.glsl", "\u{feff}#version 330\nfloat own;\n"),
    ]);
    let rules: Vec<_> = findings(pack, "26.1").iter().filter_map(|found| found.rule).collect();
    assert_eq!(rules, [Rule::ByteOrderMark]);
}

#[test]
fn an_offset_that_only_some_drivers_take_is_a_note_about_the_preview() {
    let shader = "#version 330\nuniform sampler2D Sampler0;\nout vec4 color;
        void main() { color = textureOffset(Sampler0, vec2(0), ivec2(9, 0)); }";
    let pack = pack_of(&[("shaders/core/position_tex.fsh", shader)]);
    let report = check(&[pack], &Options { allowed: Vec::new(), ..options("26.1") });
    let rules: Vec<_> = report.findings.iter().filter_map(|found| found.diagnostic.rule).collect();
    assert_eq!(rules, [Rule::DriverCompile, Rule::Preview]);
    assert!(report.passes() && report.findings[1].diagnostic.notes[0].contains("-8 to 7"));
}
