//! Two stages of SPIR-V to naga's modules, joined as the game would join them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};

use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Binding, BuiltIn, Module, ScalarKind};
use serde::{Deserialize, Serialize};

use super::entry::{Entry, Piece, binding_at, pieces};
use super::{Loose, Resource, cost, resources, switches, words};
use crate::game::{Numeric, Stage, attribute_type};

/// More inputs and outputs than any GPU has room for.
const MAX_PIECES: usize = 512;
/// The most targets that the game draws to at once.
const COLOR_OUTPUTS: u32 = 2;

/// All that a [`Program`] is made from, in a form that can go to another process.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stages {
    /// The vertex stage, and then the fragment stage.
    pub spirv: [Vec<u32>; 2],
    /// The names in the vertex format.
    pub attributes: Vec<String>,
    pub loose: Vec<Loose>,
    pub links_by_location: bool,
    /// Whether depth runs from 1 at the near plane to 0, rather than from -1 to 1.
    pub reversed_depth: bool,
}

#[derive(Debug)]
pub struct Program {
    pub vertex: Module,
    pub fragment: Module,
    /// The vertex inputs by name. Each one's place in this list is its location.
    pub attributes: Vec<String>,
    pub resources: Vec<Resource>,
    /// In the order of their slots in [`LOOSE_BLOCK`](super::LOOSE_BLOCK).
    pub loose: Vec<Loose>,
}

/// Why a stage cannot be run.
#[derive(Debug)]
pub struct Refusal {
    pub stage: Stage,
    pub cause: String,
}

/// One stage, read.
struct Read {
    module: Module,
    inputs: Vec<Piece>,
    outputs: Vec<Piece>,
}

/// A fragment input, and the vertex output that feeds it.
struct Varying<'a> {
    output: &'a Piece,
    input: &'a Piece,
    binding: Binding,
}

impl Stages {
    /// Equal for two programs whose code differs only in the values of float constants.
    pub fn outline(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.spirv.iter().for_each(|module| words::without_floats(module).hash(&mut hasher));
        self.attributes.hash(&mut hasher);
        hasher.finish()
    }

    pub fn link(&self) -> Result<Program, Refusal> {
        let read = |stage, spirv: &[u32]| Read::of(spirv).map_err(|cause| Refusal { stage, cause });
        let mut vertex = read(Stage::Vertex, &self.spirv[0])?;
        let mut fragment = read(Stage::Fragment, &self.spirv[1])?;
        let varyings = self.join(&vertex.outputs, &fragment.inputs);

        vertex.inputs.retain(|piece| self.supplies(piece));
        let bound = (0..).zip(&vertex.inputs).map(|(at, piece)| (piece, piece.varying_at(at)));
        let mut entry = Entry::new(&mut vertex.module, &bound.collect::<Vec<_>>());
        let position = vertex.outputs.iter().find(|piece| piece.is_position);
        entry.write_position(position, self.reversed_depth);
        varyings.iter().for_each(|varying| entry.write(varying.output, varying.binding.clone()));
        entry.finish();

        let bound = varyings.iter().map(|varying| (varying.input, varying.binding.clone()));
        let mut entry = Entry::new(&mut fragment.module, &bound.collect::<Vec<_>>());
        for piece in &fragment.outputs {
            if piece.port.is_depth {
                entry.write(piece, Binding::BuiltIn(BuiltIn::FragDepth));
            } else if let Some(location) = piece.location().filter(|&at| at < COLOR_OUTPUTS) {
                entry.write(piece, binding_at(location, None));
            }
        }
        entry.finish();

        let (mut modules, mut resources) = ([vertex.module, fragment.module], Vec::new());
        for (module, stage) in modules.iter_mut().zip(Stage::BOTH) {
            validate(module).map_err(|cause| Refusal { stage, cause })?;
            naga::compact::compact(module, naga::compact::KeepUnused::No);
            resources::bind(module, &mut resources);
        }
        let attributes = vertex.inputs.into_iter().map(|piece| piece.name).collect();
        let [vertex, fragment] = modules;
        Ok(Program { vertex, fragment, attributes, resources, loose: self.loose.clone() })
    }

    /// An input that the format lacks reads as zero. So does one with the wrong kind of number, as
    /// the game's own `vec2 UV1`, where OpenGL reads a small integer's bits as a float.
    fn supplies(&self, input: &Piece) -> bool {
        let is_float = input.shape.scalar_kind() == Some(ScalarKind::Float);
        let games = Numeric::named(attribute_type(&input.name));
        input.index == 0
            && self.attributes.contains(&input.name)
            && games.is_some_and(|games| (games.scalar == "float") == is_float)
    }

    fn join<'a>(&self, outputs: &'a [Piece], inputs: &'a [Piece]) -> Vec<Varying<'a>> {
        let mut varyings = Vec::new();
        for input in inputs {
            let feeds = |output: &&Piece| {
                let by_name = (&output.name, output.index) == (&input.name, input.index);
                let by_location = output.location() == input.location();
                output.shape == input.shape
                    && if self.links_by_location { by_location } else { by_name }
            };
            if let Some(output) = outputs.iter().find(feeds) {
                let binding = input.varying_at(varyings.len() as u32);
                varyings.push(Varying { output, input, binding });
            }
        }
        varyings
    }
}

impl Read {
    fn of(spirv: &[u32]) -> Result<Self, String> {
        if cost::steps(spirv) > cost::MAX_STEPS {
            let most = cost::MAX_STEPS;
            return Err(format!(
                "with its calls and arrays written out, it comes to more than {most} steps"
            ));
        }
        // Both libraries panic on some of the SPIR-V that they do not know.
        let parsed = catch_unwind(AssertUnwindSafe(|| Self::parse(spirv)));
        parsed.unwrap_or_else(|_| Err("it uses a feature that naga lacks".into()))
    }

    fn parse(spirv: &[u32]) -> Result<Self, String> {
        let (spirv, default) = switches::hide_defaults(&words::number_bindings(spirv));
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
        let (outputs, inputs) = pieces.into_iter().partition(|piece| piece.port.is_output);
        Ok(Self { module, inputs, outputs })
    }
}

fn validate(module: &Module) -> Result<(), String> {
    // naga takes derivatives in branches for granted no more than GLSL does.
    let flags = ValidationFlags::all()
        - ValidationFlags::BINDINGS
        - ValidationFlags::CONTROL_FLOW_UNIFORMITY;
    let verdict = Validator::new(flags, Capabilities::all()).validate(module);
    verdict.map(drop).map_err(|cause| causes(cause.as_inner()))
}

fn causes(error: &dyn std::error::Error) -> String {
    let chain = std::iter::successors(Some(error), |error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
