//! The programs that a release loads: from its pipelines, from program JSON and from post effects.

mod config;
mod post;
mod program;
mod untouched;

use std::borrow::Cow;

use super::{Effect, Log, Report};
use crate::pack::Stack;
use crate::pack::program::ProgramConfig;
pub use program::Program;
pub use untouched::Untouched;

/// The programs of `stack`, with nothing said of their faults.
pub fn programs_of(stack: &Stack) -> Vec<Program> {
    let mut log = Log { report: &mut Report::default(), release: stack.release };
    programs(stack, &Untouched::default(), &mut log)
}

/// Checks all the JSON that defines programs, and gives the programs that the game gets as far as
/// compiling. It passes over the JSON that is `untouched`.
pub fn programs(stack: &Stack, untouched: &Untouched, log: &mut Log) -> Vec<Program> {
    let mut programs = Vec::new();
    for pipeline in stack.release.pipelines() {
        let game_program = || Program::of_pipeline(Cow::Borrowed(pipeline));
        if stack.release.loader.program_json.is_none() {
            programs.push(game_program());
            continue;
        }
        // Programs that are alike in the game may each have JSON of their own in a pack.
        for name in pipeline.names.iter() {
            if untouched.programs.contains(format!("core/{name}").as_str()) {
                continue;
            }
            match ProgramConfig::core(stack, name).and_then(|read| config::resolved(read, stack)) {
                Ok(read) => {
                    config::check_uniforms(&read, log);
                    config::check_core(&read, log);
                    let mut program = game_program();
                    program.configure(&read);
                    program.pipeline.to_mut().names = name.clone().into();
                    programs.push(program);
                }
                // `GameRenderer.reloadShaders`, then `ShaderManager.apply`.
                Err(error) => log.add(*error, Effect::PacksOff),
            }
        }
    }
    programs.extend(post::programs(stack, untouched, log));
    programs
}
