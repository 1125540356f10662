//! A pipeline's GLSL to modules that wgpu can run.

mod cost;
mod entry;
mod loose;
mod resources;
mod respell;
mod switches;
mod words;

use std::panic::{AssertUnwindSafe, catch_unwind};

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Binding, BuiltIn, Module};

pub use loose::{LOOSE_BLOCK, Loose};
pub use resources::{Resource, ResourceKind};
pub use respell::BUFFER_WIDTH;

use super::{Model, Sources, Unit, to_spirv};
use crate::diagnostic::Span;
use crate::game::{Backend, DEPTH_FROM_ZERO, Pipeline, Stage};
use crate::pack::Id;
use crate::{Diagnostic, Result, Rule};
use entry::{Entry, Piece, binding_at, pieces};

/// More inputs and outputs than any GPU has room for.
const MAX_PIECES: usize = 512;

/// Both stages, joined as the game would join them.
#[derive(Debug)]
pub struct Program {
    pub vertex: Module,
    pub fragment: Module,
    /// The vertex inputs by name. Each one's place in this list is its location.
    pub attributes: Vec<String>,
    pub resources: Vec<Resource>,
    /// In the order of their slots in [`LOOSE_BLOCK`].
    pub loose: Vec<Loose>,
}

/// Both stages of `pipeline` as the preview's device compiles them.
pub fn units(sources: &Sources, pipeline: &Pipeline) -> Result<[Unit; 2]> {
    let backend = sources.stack.release.backends[0];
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
    let models = units.each_ref().map(|unit| Model::new(unit.text.as_str()));
    let loose = loose::list(&models);
    let stage =
        |index: usize| read(&units[index], &respell::respell(&models[index], &loose), sources);
    let (vertex, fragment) = rayon::join(|| stage(0), || stage(1));
    let ((mut vertex, vertex_pieces), (mut fragment, fragment_pieces)) = (vertex?, fragment?);
    let ports = |pieces: &'_ [Piece], is_output| -> Vec<Piece> {
        pieces.iter().filter(|piece| piece.port.is_output == is_output).cloned().collect()
    };

    // An input that the format lacks reads as zero.
    let mut attributes = ports(&vertex_pieces, false);
    attributes.retain(|piece| piece.index == 0 && pipeline.attributes.has(&piece.name));
    let (outputs, inputs) = (ports(&vertex_pieces, true), ports(&fragment_pieces, false));
    let feeds = |output: &Piece, input: &Piece| match units[0].backend {
        Backend::SpirV => output.location() == input.location(),
        _ => (&output.name, output.index) == (&input.name, input.index),
    };
    let joined = inputs.iter().filter_map(|input| {
        Some((outputs.iter().find(|it| feeds(it, input) && it.shape == input.shape)?, input))
    });
    let joined: Vec<_> = (0..)
        .zip(joined)
        .map(|(at, (output, input))| (output, input, input.varying_at(at)))
        .collect();

    let bound = (0..).zip(&attributes).map(|(at, piece)| (piece, piece.varying_at(at)));
    let mut entry = Entry::new(&mut vertex, &bound.collect::<Vec<_>>());
    let depth_from_zero = sources.stack.release.sky.reversed_depth;
    entry.write_position(outputs.iter().find(|piece| piece.is_position), depth_from_zero);
    joined.iter().for_each(|(output, _, binding)| entry.write(output, binding.clone()));
    entry.finish();

    let bound = joined.iter().map(|(_, input, binding)| (*input, binding.clone()));
    let mut entry = Entry::new(&mut fragment, &bound.collect::<Vec<_>>());
    for piece in ports(&fragment_pieces, true) {
        if piece.port.is_depth {
            entry.write(&piece, Binding::BuiltIn(BuiltIn::FragDepth));
        } else if piece.location() == Some(0) {
            entry.write(&piece, binding_at(0, None));
        }
    }
    entry.finish();

    let mut resources = Vec::new();
    for (module, unit) in [&mut vertex, &mut fragment].into_iter().zip(units) {
        // naga takes derivatives in branches for granted no more than GLSL does.
        let flags = ValidationFlags::all()
            - ValidationFlags::BINDINGS
            - ValidationFlags::CONTROL_FLOW_UNIFORMITY;
        let verdict = Validator::new(flags, Capabilities::all()).validate(module);
        verdict.map_err(|cause| cannot_preview(unit, &causes(cause.as_inner())))?;
        naga::compact::compact(module, naga::compact::KeepUnused::No);
        resources::bind(module, &mut resources);
    }
    let attributes = attributes.into_iter().map(|piece| piece.name).collect();
    Ok(Program { vertex, fragment, attributes, resources, loose })
}

fn read(unit: &Unit, text: &str, sources: &Sources) -> Result<(Module, Vec<Piece>)> {
    let spirv = to_spirv(unit, text, sources)?;
    if cost::steps(&spirv) > cost::MAX_STEPS {
        let cause = format!(
            "with its calls and arrays written out, it comes to more than {} steps",
            cost::MAX_STEPS
        );
        return Err(cannot_preview(unit, &cause).into());
    }
    let (spirv, default) = switches::hide_defaults(&spirv);
    // Both libraries panic on some of the SPIR-V that they do not know.
    let parsed = catch_unwind(AssertUnwindSafe(|| {
        let split = spirv_webgpu_transform::combimgsampsplitter(&spirv, &mut Default::default());
        let (spirv, ports) =
            words::detach_ports(&split.map_err(|()| "its samplers cannot be split")?);
        let options =
            naga::front::spv::Options { adjust_coordinate_space: false, ..Default::default() };
        let module = naga::front::spv::Frontend::new(spirv.into_iter(), &options).parse();
        let mut module = module.map_err(|cause| causes(&cause))?;
        switches::mend(&mut module, default);
        let pieces = pieces(&module, &ports);
        if pieces.len() > MAX_PIECES {
            return Err(format!("its inputs and outputs come to more than {MAX_PIECES} vectors"));
        }
        Ok::<_, String>((module, pieces))
    }));
    let parsed = parsed.unwrap_or_else(|_| Err("it uses a feature that naga lacks".into()));
    parsed.map_err(|cause| cannot_preview(unit, &cause).into())
}

fn causes(error: &dyn std::error::Error) -> String {
    let chain = std::iter::successors(Some(error), |error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

fn cannot_preview(unit: &Unit, cause: &str) -> Diagnostic {
    let error = Rule::Preview.error("`render` and `preview` cannot run this shader");
    error.at(Span::of_file(&unit.file().name)).note(cause)
}
