//! A pipeline's GLSL to modules that wgpu can run.

mod cost;
mod entry;
mod link;
mod loose;
mod resources;
mod respell;
mod spelling;
mod switches;
mod words;

pub use link::{Program, Refusal, Stages};
pub use loose::{LOOSE_BLOCK, Loose};
pub use resources::{Resource, ResourceKind};
pub use respell::BUFFER_WIDTH;

use super::{Explainer, Model, Sources, Unit, verdict};
use crate::diagnostic::Span;
use crate::game::{DEPTH_FROM_ZERO, Pipeline, Stage};
use crate::pack::Id;
use crate::{Diagnostic, Error, Result, Rule};

/// Both stages of `pipeline` as the preview's device compiles them.
pub fn units(sources: &Sources, pipeline: &Pipeline) -> Result<[Unit; 2]> {
    let backend = sources.stack.release.loader.backends[0];
    let mut defines: Vec<&str> = pipeline.defines.iter().map(String::as_str).collect();
    defines.extend(backend.device_macros().iter().filter(|name| **name == DEPTH_FROM_ZERO));
    let unit = |name: &str, stage| {
        sources.unit(
            &Id::try_from(name.to_owned()).map_err(Diagnostic::error)?,
            stage,
            &defines,
            backend,
        )
    };
    Ok([unit(&pipeline.vertex, Stage::Vertex)?, unit(&pipeline.fragment, Stage::Fragment)?])
}

/// Translates a vertex and a fragment stage. Call it within [`super::in_pool`].
pub fn translate(units: &[Unit; 2], pipeline: &Pipeline, sources: &Sources) -> Result<Program> {
    compile(units, pipeline, sources)?.link().map_err(|refusal| refusal.explain(units))
}

/// The first half of [`translate`], as far as SPIR-V.
pub fn compile(units: &[Unit; 2], pipeline: &Pipeline, sources: &Sources) -> Result<Stages> {
    let models = units.each_ref().map(|unit| Model::new(unit.text.as_str()));
    let loose = loose::list(&models);
    let stage =
        |index: usize| to_spirv(&units[index], &respell::respell(&models[index], &loose), sources);
    let (vertex, fragment) = rayon::join(|| stage(0), || stage(1));
    Ok(Stages {
        spirv: [vertex?, fragment?],
        attributes: pipeline.attributes.to_vec(),
        loose,
        links_by_location: units[0].backend.links_by_location(),
        reversed_depth: sources.stack.release.sky.reversed_depth,
    })
}

/// Compiles `text`, which stands for that of `unit` line by line.
fn to_spirv(unit: &Unit, text: &str, sources: &Sources) -> Result<Vec<u32>> {
    let name = &unit.file().name;
    let objections = match verdict::spirv(unit, text).map_err(|failure| failure.explain(name))? {
        Ok(spirv) => return Ok(spirv),
        Err(objections) => objections,
    };
    let explainer = Explainer::new(sources);
    for objection in objections.iter().filter(|objection| objection.is_final()) {
        if let Some(error) = explainer.explain(objection, unit, None) {
            return Err(error.into());
        }
    }
    // Some drivers take it, but there is no way to put it to glslang.
    let mut error = cannot_run(unit);
    error.notes.extend(objections.into_iter().map(|objection| objection.diagnostic.message));
    Err(error.into())
}

fn cannot_run(unit: &Unit) -> Diagnostic {
    let error = Rule::Preview.error("`render` and `preview` cannot run this shader");
    error.at(Span::of_file(&unit.file().name))
}

impl Refusal {
    pub fn explain(self, units: &[Unit; 2]) -> Error {
        cannot_run(&units[self.stage as usize]).note(self.cause).into()
    }
}
