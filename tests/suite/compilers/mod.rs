//! Our verdicts, held against the compilers that the game uses: glslc (which is shaderc),
//! SPIRV-Cross and Mesa's OpenGL.

mod examples;
mod seeded;

use std::collections::BTreeSet;
use std::process::Output;

use serde_json::json;
use skywright::Rule;
use skywright::check::{Options, check};
use skywright::diagnostic::Severity;
use skywright::game::{Api, Stage};
use skywright::pack::Pack;

use crate::mesa::Mesa;
use crate::support::*;

/// The game's options, from its `GlslCompiler` and `GlPipelineRecompiler`.
const SHADERC: &str = "--target-env=vulkan1.2 -fauto-bind-uniforms -O0 -c";
const SPIRV_CROSS: &str = "--version 330 --no-es --no-420pack-extension \
    --force-zero-initialized-variables --flatten-multidimensional-arrays";

/// A way from a pack's GLSL to a player's GPU.
#[derive(Clone, Copy, Debug)]
enum Route {
    /// Up to 26.2 on OpenGL.
    Driver,
    /// On Vulkan.
    Shaderc,
    /// From 26.3 on OpenGL.
    Cross,
}

fn run(folder: &Folder, program: &str, options: &str, files: &[String]) -> Output {
    let output = folder.command(program).args(options.split(' ')).args(files).output();
    output.unwrap_or_else(|error| panic!("these tests need Debian's `{program}`: {error}"))
}

/// The SPIR-V of each fragment shader that glslc takes, which is also left in `folder`.
fn shaderc(folder: &Folder, shaders: &[String]) -> Vec<Option<Vec<u8>>> {
    let files: Vec<_> = (0..shaders.len()).map(|index| format!("{index}.frag")).collect();
    for (file, shader) in files.iter().zip(shaders) {
        folder.write(file, shader);
    }
    run(folder, "glslc", SHADERC, &files);
    files.iter().map(|file| std::fs::read(folder.path(&format!("{file}.spv"))).ok()).collect()
}

fn on_mesa(mesa: &Mesa, fragment: &str) -> Result<(), String> {
    // A shader that does not compile is the common case, and needs no partner.
    mesa.compile(Stage::Fragment, fragment)?;
    mesa.link("#version 330\nvoid main() { gl_Position = vec4(0.0); }", fragment, &[]).map(drop)
}

/// What the real compilers say of each fragment shader.
fn real_verdicts(route: Route, shaders: &[String]) -> Vec<Result<(), String>> {
    let (folder, mesa) = (Folder::empty(), Mesa::new());
    if let Route::Driver = route {
        return shaders.iter().map(|shader| on_mesa(&mesa, shader)).collect();
    }
    let verdict = |(index, spirv): (usize, &Option<Vec<u8>>)| {
        spirv.as_ref().ok_or("glslc refuses it")?;
        if let Route::Shaderc = route {
            return Ok(());
        }
        let crossed = run(&folder, "spirv-cross", SPIRV_CROSS, &[format!("{index}.frag.spv")]);
        if !crossed.status.success() {
            return Err(String::from_utf8_lossy(&crossed.stderr).into_owned());
        }
        on_mesa(&mesa, &String::from_utf8_lossy(&crossed.stdout))
    };
    shaderc(&folder, shaders).iter().enumerate().map(verdict).collect()
}

/// A pack in which the fragment shader `case/N` is a pass of a post effect.
fn pack_with(shaders: &[String]) -> Pack {
    let mut pack = pack_of(&[]);
    let mut passes = Vec::new();
    for (index, shader) in shaders.iter().enumerate() {
        pack.insert(format!("assets/minecraft/shaders/case/{index}.fsh"), shader.as_str());
        let fragment = format!("case/{index}");
        passes.push(json!({ "vertex_shader": "core/screenquad", "fragment_shader": fragment, "output": "main" }));
    }
    pack.insert("assets/minecraft/post_effect/blur.json", json!({ "passes": passes }).to_string());
    pack
}

/// The rule and level of all that `check` finds in compiling each shader.
fn our_findings(route: Route, shaders: &[String]) -> Vec<BTreeSet<(Severity, Rule)>> {
    use Rule::*;
    let (name, api) = match route {
        Route::Driver => ("26.2", Api::OpenGl),
        Route::Shaderc => ("26.3", Api::Vulkan),
        Route::Cross => ("26.3", Api::OpenGl),
    };
    let options = Options { releases: release(name).into(), api: Some(api), ..Options::default() };
    let mut findings = vec![BTreeSet::new(); shaders.len()];
    for finding in check(&[pack_with(shaders)], &options).findings {
        let diagnostic = finding.diagnostic;
        let file = diagnostic.span.as_ref().and_then(|span| span.file.name.split_once("case/"));
        let rule = diagnostic.rule.unwrap();
        let is_about_compiling = matches!(
            rule,
            Compile
                | DriverCompile
                | CrossCompile
                | NewerFunction
                | Extension
                | VersionPosition
                | ByteOrderMark
                | Limit
        );
        if let Some((_, name)) = file.filter(|_| is_about_compiling) {
            let index: usize = name.trim_end_matches(".fsh").parse().unwrap();
            findings[index].insert((diagnostic.severity, rule));
        }
    }
    findings
}

/// Asserts that we find an error in just the shaders that `route` refuses, and that there are
/// plenty of either kind.
#[track_caller]
fn assert_agreement(route: Route, shaders: &[String]) {
    let (real, ours) = (real_verdicts(route, shaders), our_findings(route, shaders));
    let mut differences = String::new();
    for ((shader, real), ours) in shaders.iter().zip(&real).zip(&ours) {
        if real.is_err() != ours.iter().any(|(severity, _)| *severity == Severity::Error) {
            differences += &format!("\n---- {route:?}: {real:?}, and we find {ours:?}\n{shader}");
        }
    }
    assert!(differences.is_empty(), "{differences}");
    let refused = real.iter().filter(|verdict| verdict.is_err()).count();
    assert!(refused.min(real.len() - refused) * 10 > real.len(), "{refused} of {}", real.len());
}
