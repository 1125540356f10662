//! A stage file as the compiler gets it, in each pipeline and release that uses it.

use std::collections::BTreeSet;

use crate::check::pipelines::{shader_id, stage_path};
use crate::check::{Options, programs_of};
use crate::game::{Api, Releases, Stage};
use crate::glsl::Sources;
use crate::pack::{Pack, Stack};
use crate::{Diagnostic, Result};

/// One text that the compiler is given, and when.
#[derive(Clone, Debug, Default)]
pub struct CompilerInput {
    pub releases: Releases,
    pub apis: BTreeSet<Api>,
    pub pipelines: BTreeSet<String>,
    /// With its imports and defines written out, and without any device's macros.
    pub text: String,
}

/// Each distinct text that a stage file comes to. `path` is its path in a pack, or the end of that,
/// such as `core/text.vsh`.
pub fn compiler_inputs(
    packs: &[Pack],
    options: &Options,
    path: &str,
) -> Result<Vec<CompilerInput>> {
    let cannot = |cause| Diagnostic::cannot("print", path, cause);
    let stage = Stage::of_path(path).ok_or_else(|| cannot("it is not a `.vsh` or `.fsh` file"))?;
    let ending = format!("/{}", path.replace('\\', "/"));
    let is_meant = |name: &str| format!("/{}", name.replace('\\', "/")).ends_with(&ending);
    let mut inputs: Vec<CompilerInput> = Vec::new();
    for release in options.releases_for(packs).iter() {
        let stack = Stack::new(packs, &options.vanilla_for(release));
        let sources = Sources::new(&stack);
        for program in programs_of(&stack) {
            let pipeline = &program.pipeline;
            let file = stack.find(&stage_path(pipeline, stage));
            if !file.is_some_and(|file| is_meant(&file.name())) {
                continue;
            }
            let id = shader_id(pipeline, stage);
            let defines: Vec<&str> = pipeline.defines.iter().map(String::as_str).collect();
            for backend in options.backends(release) {
                let input =
                    entry(&mut inputs, sources.compiler_input(&id, stage, &defines, backend)?);
                input.releases.insert(release);
                input.apis.extend(backend.apis());
                input.pipelines.extend(pipeline.names.iter().cloned());
            }
        }
    }
    if inputs.is_empty() {
        return Err(cannot("the game does not use it in these releases").into());
    }
    Ok(inputs)
}

/// The one of `inputs` that has `text`, which is added if none has.
fn entry(inputs: &mut Vec<CompilerInput>, text: String) -> &mut CompilerInput {
    let index = inputs.iter().position(|input| input.text == text).unwrap_or(inputs.len());
    if index == inputs.len() {
        inputs.push(CompilerInput { text, ..CompilerInput::default() });
    }
    &mut inputs[index]
}
