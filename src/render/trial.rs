//! Tries a pack's shaders on the driver in a worker process, before this one does.
//!
//! A driver's compiler runs inside the program that calls it, and valid shaders have crashed it or
//! kept it busy for minutes. Where no workers are in use, there is no trial.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock, Mutex};

use glam::{UVec2, Vec4};

use super::commands::{Call, Clear, Commands};
use super::compiled::Compiled;
use super::gpu::{Gpu, Target};
use super::shape::{Shape, Topology};
use super::state::State;
use crate::glsl::translate::{ResourceKind, Stages};
use crate::glsl::{self, Failure};
use crate::sync::lock;

/// Gives the reason why `stages` are not to go to the driver.
///
/// A trial takes longer than the rest of a reload, so an edit that only changes floats gets none.
pub fn ask(stages: &Stages) -> Result<(), String> {
    static PASSED: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());
    let outline = stages.outline();
    if !lock(&PASSED).contains(&outline) {
        ask_worker(stages)?;
        lock(&PASSED).insert(outline);
    }
    Ok(())
}

fn ask_worker(stages: &Stages) -> Result<(), String> {
    let request = serde_json::to_string(stages).map_err(|cause| cause.to_string())?;
    match glsl::on_driver(&request) {
        Some(Err(Failure::Crash(words))) => Err(format!("its driver's compiler crashes: {words}")),
        Some(Err(_)) => Err("its driver's compiler takes too much time or memory".into()),
        Some(Ok(verdict)) => verdict,
        None => Ok(()),
    }
}

/// A worker's side of a trial, for [`serve_as_worker_with`](glsl::serve_as_worker_with).
pub fn try_pipeline(request: &str) -> Result<(), String> {
    static GPU: LazyLock<crate::Result<Gpu>> = LazyLock::new(Gpu::new);
    // A worker that has no device cannot tell, and an empty request only opens the device.
    let (Ok(gpu), Ok(stages)) = (&*GPU, serde_json::from_str::<Stages>(request)) else {
        return Ok(());
    };
    let program = stages.link().map_err(|refusal| refusal.cause)?;
    let compiled = Compiled::new(gpu, program, State::PLAIN, stages.reversed_depth, &[])?;
    draw_once(gpu, Arc::new(compiled)).map_err(|error| error.notes.join("; "))
}

/// Some drivers put off most of their work until the first draw.
fn draw_once(gpu: &Gpu, program: Arc<Compiled>) -> crate::Result<()> {
    let (mut commands, mut textures, mut offsets) = (Commands::default(), Vec::new(), Vec::new());
    for resource in &program.resources {
        match resource.kind {
            ResourceKind::Block { size } => offsets.push(commands.store("", Vec::new(), size)),
            kind => textures.push(gpu.blank(kind)),
        }
    }
    let target = Target::new(gpu, UVec2::ONE)?;
    commands.begin(&[&target], Some(&target), Clear { color: Some(Vec4::ZERO), depth: Some(0.0) });
    let pipeline = program.pipeline(gpu, State::PLAIN);
    let shape = Shape::new(gpu, Topology::Triangles, 0, &[Default::default(); 3]);
    commands.call(Call { program, pipeline, textures, offsets, shape });
    commands.submit(gpu);
    gpu.finish()
}
