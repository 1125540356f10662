//! The link rules, held against a real driver: Mesa's OpenGL.

use std::process::Command;

use proptest::prelude::*;
use proptest::sample::select;
use skywright::check::{Driver, Effect, Options, Report, check};
use skywright::game::Api;

use crate::mesa::Mesa;
use crate::support::*;

/// What one stage declares, and what its `main` does besides the least that it must.
#[derive(Clone, Debug, Default)]
struct Side {
    declarations: String,
    body: String,
}

fn side(declarations: &str, body: &str) -> Side {
    Side { declarations: declarations.into(), body: body.into() }
}

fn texts(version: u32, [vertex, fragment]: &[Side; 2]) -> [String; 2] {
    let text = |port: &str, start: &str, Side { declarations, body }: &Side| {
        format!(
            "#version {version}\n#extension GL_ARB_separate_shader_objects : require\n\
             #extension GL_ARB_explicit_attrib_location : require\n\
             layout(location = 0) {port};\n{declarations}\nvoid main() {{ {start}; {body} }}\n"
        )
    };
    [
        text("in vec3 Position", "gl_Position = vec4(Position, 1.0)", vertex),
        text("out vec4 color", "color = vec4(1.0)", fragment),
    ]
}

fn report(game: &str, [vertex, fragment]: &[String; 2]) -> Report {
    let pack = pack_of(&[("shaders/core/gui.vsh", vertex), ("shaders/core/gui.fsh", fragment)]);
    check(&[pack], &Options { releases: release(game).into(), ..Options::default() })
}

fn is_said_to_fail_on_mesa(report: &Report) -> bool {
    let mut effects = report.findings.iter().flat_map(|finding| &finding.effects);
    effects.any(|(effect, targets)| {
        let fails = match effect {
            Effect::FailsOn(drivers) => drivers.contains(&Driver::Mesa),
            effect => *effect == Effect::PacksOff,
        };
        fails && !targets.on(Api::OpenGl).is_empty()
    })
}

#[track_caller]
fn assert_agrees(mesa: &Mesa, game: &str, ours: &[String; 2], [vertex, fragment]: &[String; 2]) {
    let (linked, report) = (mesa.link(vertex, fragment, &[]), report(game, ours));
    let messages: Vec<_> = report.findings.iter().map(|found| &found.diagnostic.message).collect();
    let context = format!("{vertex}\n{fragment}\nMesa: {linked:?}\nours: {messages:?}");
    assert!(linked.as_ref().err().is_none_or(|log| log.starts_with("linking")), "{context}");
    assert_eq!(is_said_to_fail_on_mesa(&report), linked.is_err(), "{context}");
}

#[test]
fn fine_lines_between_the_stages_are_where_mesa_draws_them() {
    let many = |ty: &str, count: u32| {
        let each = |step: &str| format!("for (int i = 0; i < {count}; i++) {step};");
        [
            side(
                &format!("out {ty} a[{count}];"),
                &each(&format!("a[i] = {ty}(Position[i % 3] * i)")),
            ),
            side(&format!("in {ty} a[{count}];"), &each("color += sin(color + length(a[i]))")),
        ]
    };
    let plain = side("in vec4 a;", "color = a;");
    let written = |qualifier: &str| side(&format!("{qualifier} out vec4 a;"), "a = gl_Position;");
    let cases = [
        (330, many("vec4", 32)),
        (330, many("vec4", 33)),
        (330, many("float", 128)),
        (330, many("float", 129)),
        (330, [many("vec4", 40)[0].clone(), side("in vec4 a[40];", "")]),
        (
            330,
            [
                written("layout(location = 32)"),
                side("layout(location = 32) in vec4 a;", "color = a;"),
            ],
        ),
        (430, [written("flat"), plain.clone()]),
        (440, [written("flat"), plain.clone()]),
        (410, [written("invariant"), plain.clone()]),
        (420, [written("invariant"), plain]),
        (
            150,
            [side("out D { vec4 x; } d;", "d.x = gl_Position;"), side("in D { vec4 x; } e;", "")],
        ),
        (
            150,
            [
                side("out D { vec4 x; } d;", "d.x = gl_Position;"),
                side("in D { vec4 y; } e;", "color = e.y;"),
            ],
        ),
        (
            330,
            [side("struct S { vec4 x; }; out S s;", ""), side("struct T { vec4 x; }; in T s;", "")],
        ),
        (
            330,
            [side("struct S { vec4 x; }; out S s;", ""), side("struct S { vec3 x; }; in S s;", "")],
        ),
        (330, [side("uniform float x = 1.0;", ""), side("uniform float x = 1.;", "")]),
        (330, [side("uniform float x = 1.0;", ""), side("uniform float x = 2.0;", "")]),
    ];
    let mesa = Mesa::new();
    for (version, sides) in cases {
        let texts = texts(version, &sides);
        assert_agrees(&mesa, "26.1", &texts, &texts);
    }
}

/// The steps that 26.3 takes for OpenGL. The varyings here are already named for their locations.
fn cross_compiled(folder: &Folder, stage: &str, text: &str) -> String {
    let (source, spirv) = (folder.path(&format!("in.{stage}")), folder.path("out.spv"));
    std::fs::write(&source, text).unwrap();
    let run = |command: &mut Command| {
        let ran = command.output().expect("these tests need glslc and spirv-cross");
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
        String::from_utf8(ran.stdout).unwrap()
    };
    let options = ["--target-env=vulkan1.2", "-fauto-bind-uniforms", "-g", "-O0", "-o"];
    run(Command::new("glslc").args(options).args([&spirv, &source]));
    let options = ["--version", "330", "--no-es", "--no-420pack-extension"];
    run(Command::new("spirv-cross").args(options).arg(&spirv))
}

#[test]
fn what_the_games_own_link_check_lets_through_is_judged_as_mesa_judges_it() {
    let varying = |output: &str, input: &str, part: &str| {
        [
            side(&format!("layout(location = 0) {output};"), &format!("v0{part} = gl_Position;")),
            side(&format!("layout(location = 0) {input};"), &format!("color = v0{part};")),
        ]
    };
    let block = |member: &str, after: &str| {
        side(&format!("layout(std140) uniform Projection {{ mat4 {member}; }} {after};"), "")
    };
    let cases = [
        varying("noperspective out vec4 v0", "in vec4 v0", ""),
        varying("smooth out vec4 v0", "in vec4 v0", ""),
        varying("out vec4 v0[3]", "in vec4 v0[2]", "[1]"),
        varying("out mat4 v0", "in mat2x4 v0", "[1]"),
        [block("ProjMat", ""), block("Lens", "")],
        [block("ProjMat", ""), block("ProjMat", "camera")],
    ];
    let (mesa, folder) = (Mesa::new(), Folder::empty());
    for sides in cases {
        let texts = texts(330, &sides);
        let crossed = [
            cross_compiled(&folder, "vert", &texts[0]),
            cross_compiled(&folder, "frag", &texts[1]),
        ];
        assert_agrees(&mesa, "26.3", &texts, &crossed);
    }
}

/// Ways to declare one varying, with `%` for `in` or `out`.
const VARYINGS: &[&str] = &[
    "",
    "% vec4 a;",
    "% vec3 a;",
    "% vec4 a[2];",
    "% vec4[2] a;",
    "% mat4 a;",
    "% mat4x4 a;",
    "flat % vec4 a;",
    "smooth % vec4 a;",
    "centroid % vec4 a;",
    "noperspective % vec4 a;",
];

const UNIFORMS: &[&str] = &[
    "",
    "uniform mat4 ProjMat;",
    "uniform mat3 ProjMat;",
    "const float ProjMat = 1.0;",
    "uniform Projection { mat4 ProjMat; };",
    "layout(std140) uniform Projection { mat4 ProjMat; };",
    "layout(std140) uniform Projection { mat4x4 ProjMat; };",
    "layout(std140) uniform Projection { mat4 ProjMat; } one;",
    "layout(std140) uniform Projection { mat4 ProjMat; } other;",
    "layout(std140, row_major) uniform Projection { mat4 ProjMat; };",
    "layout(std140) uniform Projection { mat4 Lens; };",
    "layout(std140) uniform Camera { mat4 ProjMat; };",
    "uniform sampler2D Sampler0;",
    "uniform samplerCube Sampler0;",
];

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn any_two_declarations_link_when_mesa_links_them(
        pair in prop_oneof![[select(VARYINGS), select(VARYINGS)], [select(UNIFORMS), select(UNIFORMS)]],
    ) {
        let sides = [side(&pair[0].replace('%', "out"), ""), side(&pair[1].replace('%', "in"), "")];
        let texts = texts(330, &sides);
        assert_agrees(&Mesa::new(), "26.1", &texts, &texts);
    }
}

#[test]
fn each_offered_edit_cures_its_finding() {
    let cases = [
        (
            "26.1",
            [
                side(
                    "uniform vec2 ScreenSize; uniform float GameTime;",
                    "gl_Position *= GameTime;",
                ),
                side("", ""),
            ],
        ),
        ("26.3", [side("layout(location = 1) in ivec4 Color;", ""), side("", "")]),
        ("26.3", [side("", ""), side("uniform sampler2D Sampler2;", "")]),
        (
            "26.3",
            [
                side("layout(location = 2) out vec4 a;", "a = gl_Position;"),
                side("layout(location = 1) in vec4 a;", "color = a;"),
            ],
        ),
    ];
    for (game, sides) in cases {
        let mut texts = texts(330, &sides);
        let before = report(game, &texts);
        let fix = &before.findings[0].diagnostic.fixes[0];
        for edit in fix.edits.iter().rev() {
            let text = &mut texts[usize::from(edit.span.file.name.ends_with(".fsh"))];
            text.replace_range(edit.span.range.clone(), &edit.text);
        }
        assert!(report(game, &texts).findings.is_empty(), "{texts:?}");
    }
}
