//! Shaders that are out to get the compiler, through the real binary and its workers.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;

use super::STARS;
use crate::support::*;

/// Valid GLSL whose constants double in size forty times.
fn doubling() -> String {
    let step =
        |n| format!("struct S{n} {{ S{0} a, b; }}; const S{n} c{n} = S{n}(c{0}, c{0});\n", n - 1);
    let steps: String = (1..40).map(step).collect();
    format!(
        "#version 330\nstruct S0 {{ vec4 a; }}; const S0 c0 = S0(vec4(0));\n{steps}void main() {{}}\n"
    )
}

fn rules(report: &str) -> Vec<String> {
    let report: Value = serde_json::from_str(report).unwrap();
    let findings = report["findings"].as_array().unwrap().iter();
    findings.map(|finding| finding["rule"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_runaway_shader_is_a_finding_beside_the_others() {
    let folder = Folder::empty();
    let other = "#version 330\nvoid main() { missing; }";
    pack_of(&[(STARS, &doubling()), ("shaders/core/sky.fsh", other)])
        .write(&folder.path("pack"))
        .unwrap();
    assert_eq!(
        rules(&folder.run("check pack --game 26.1 --format json").out),
        ["compile", "limit"]
    );
}

#[test]
fn watching_goes_on_after_a_runaway_shader() {
    let folder = Folder::empty();
    pack_of(&[(STARS, &doubling())]).write(&folder.path("pack")).unwrap();
    let mut command = folder.command(env!("CARGO_BIN_EXE_skywright"));
    command.args(["check", "pack", "--game", "26.1", "--watch"]);
    let mut watcher = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(watcher.stdout.take().unwrap()).lines().map(Result::unwrap);
    let is_refused = lines.any(|line| line.contains("error[limit]"));
    folder.write(&format!("pack/assets/minecraft/{STARS}"), "#version 330\nvoid main() {}\n");
    let is_cured = lines.any(|line| line.starts_with("ok"));
    watcher.kill().unwrap();
    watcher.wait().unwrap();
    assert!(is_refused && is_cured);
}

#[test]
fn thousands_of_missing_imports_are_refused_with_the_first_of_them() {
    let imports: String = (0..5000).map(|index| format!("#moj_import <{index}.glsl>\n")).collect();
    let found = super::stars(&imports, "26.1");
    assert_eq!((found.len(), super::places(&found)[0]), (100, "#moj_import <0.glsl>"));
}

/// The signal is the one that a failed assertion raises. It goes to each worker that has grown past
/// its table, and so is at work on the shader.
#[cfg(target_os = "linux")]
#[test]
fn a_worker_that_dies_on_a_shader_is_a_finding() {
    let folder = Folder::empty();
    pack_of(&[(STARS, &doubling())]).write(&folder.path("pack")).unwrap();
    let script = r#""$0" check pack --game 26.1 --allow preview --format json &
        while kill -0 $!; do
            for worker in $(cat /proc/$!/task/*/children); do
                [ "$(cut -d' ' -f2 "/proc/$worker/statm")" -gt 16000 ] && kill -ABRT "$worker"
            done
        done"#;
    assert_eq!(rules(&folder.shell(script).out), ["compiler-crash"]);
}

#[test]
fn a_long_include_with_errors_is_not_compiled_in_every_variant() {
    let folder = Folder::empty();
    let name = "x".repeat(1000);
    let include = format!("void f() {{ {} }}", format!("{name};").repeat(300));
    pack_of(&[("shaders/include/fog.glsl", &include)]).write(&folder.path("pack")).unwrap();
    folder.run("check pack --game 26.1").fails_with("some shaders were not compiled");
}
