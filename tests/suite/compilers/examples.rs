//! Small shaders on which compilers are known to differ, or might. Each line of the files beside
//! this one is a case, with `\n` for a line break.

use skywright::Rule;
use skywright::diagnostic::Severity;

use super::{Route, assert_agreement, our_findings};

const OUTPUT: &str = "layout(location = 0) out vec4 color;";

fn shaders(cases: &str) -> Vec<String> {
    let escapes =
        [("\\n", "\n"), ("\\r", "\r"), ("\\x0b", "\x0b"), ("\\x0c", "\x0c"), ("\\xa0", "\u{a0}")];
    let shader = |case: &str| {
        let code = escapes.iter().fold(case.to_owned(), |code, (from, to)| code.replace(from, to));
        format!("#version 330\n{code}\n{OUTPUT}\nvoid main() {{ color = vec4(1.0); }}\n")
    };
    cases.lines().map(shader).collect()
}

#[test]
fn directives_are_read_as_shaderc_reads_them() {
    assert_agreement(Route::Shaderc, &shaders(include_str!("directives.txt")));
}

#[test]
fn directives_are_read_as_mesa_reads_them() {
    assert_agreement(Route::Driver, &shaders(include_str!("directives.txt")));
}

#[test]
fn the_language_is_judged_as_shaderc_judges_it() {
    assert_agreement(Route::Shaderc, &shaders(include_str!("language.txt")));
}

#[test]
fn the_language_is_judged_as_mesa_judges_it() {
    assert_agreement(Route::Driver, &shaders(include_str!("language.txt")));
}

/// Debian's glslang refuses these too, but newer ones take a function's name for a value.
#[test]
fn a_function_that_is_not_called_is_judged_as_mesa_judges_it() {
    let cases =
        "void f() { true ? f : f; }\nvoid g() {} void f() { g; }\nvoid g() {} void f() { g(); }";
    assert_agreement(Route::Driver, &shaders(cases));
}

#[test]
fn the_version_line_is_judged_as_both_judge_it() {
    let lines = "#version 150|#version 330 core|#version 410|#version 450|# version 330 // a|\
        #version 330/**/core|#version 330 compatibility|#version 331|#version 330 other|\
        #version 330;|#version|\u{feff}#version 330|#define A\n#version 330|/* a */ #version 330";
    let shaders: Vec<_> =
        lines.split('|').map(|line| format!("{line}\nvoid main() {{}}\n")).collect();
    assert_agreement(Route::Shaderc, &shaders);
    assert_agreement(Route::Driver, &shaders);
}

/// Each case is its declarations, a `|`, and its statements.
#[test]
fn newer_glsl_is_judged_as_spirv_cross_and_then_mesa_judge_it() {
    let shader = |case: &str| {
        let (declarations, statements) = case.split_once('|').unwrap();
        format!(
            "#version 450\n{declarations}\nuniform sampler2D s; {OUTPUT}
            void main() {{ float r = gl_FragCoord.x; int i = int(r); {statements} color = vec4(r); }}\n"
        )
    };
    let shaders: Vec<_> = include_str!("newer.txt").lines().map(shader).collect();
    assert_agreement(Route::Cross, &shaders);
}

#[test]
fn what_only_mesa_takes_is_a_warning_and_what_only_glslang_refuses_is_nothing() {
    let cases =
        "float f() { return 1.0; };\nfloat shared;\n#if 1u\\n#endif\n#define A+1\\nint x = 1 A;
        const mat2 a = inverse(mat2(1.0)); const mat2 b = a * a;\n#define A 1 \\\\n + 2";
    let findings = our_findings(Route::Driver, &shaders(cases));
    let warned =
        findings.iter().map(|found| found.iter().eq(&[(Severity::Warning, Rule::DriverCompile)]));
    assert_eq!(Vec::from_iter(warned), [true, true, true, true, false, false], "{findings:?}");
    assert!(findings[4].is_empty() && findings[5].is_empty());
}
