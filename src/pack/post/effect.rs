//! What a post effect holds, whichever format it was read from.

use crate::diagnostic::Span;
use crate::pack::Id;
use crate::pack::json::Located;

/// The screen, as a target's name.
pub const MAIN: &str = "minecraft:main";

#[derive(Clone, Debug)]
pub struct PostEffect {
    /// The effect's own targets.
    pub targets: Vec<Target>,
    pub passes: Vec<Pass>,
}

#[derive(Clone, Debug)]
pub struct Target {
    /// An id with its namespace, or on the releases that take no ids, the name as written.
    pub name: String,
    /// The screen's if `None`.
    pub width: Option<u32>,
    pub height: Option<u32>,
    /// Whether it keeps its picture from one frame to the next.
    pub is_persistent: bool,
    pub clear_color: [f32; 4],
}

#[derive(Clone, Debug)]
pub struct Pass {
    pub shaders: Shaders,
    pub inputs: Vec<Input>,
    /// A target's name.
    pub output: Located<String>,
    /// From 1.21.6.
    pub blocks: Vec<UniformBlock>,
    /// Up to 1.21.5.
    pub uniforms: Vec<Uniform>,
}

/// Both hold ids below `shaders/`.
#[derive(Clone, Debug)]
pub enum Shaders {
    Stages {
        vertex: Located<Id>,
        fragment: Located<Id>,
    },
    /// What [`ProgramConfig::read`](crate::pack::program::ProgramConfig::read) takes.
    Program(Located<Id>),
}

#[derive(Clone, Debug)]
pub struct Input {
    /// The sampler's name in the shader, such as `InSampler`.
    pub sampler: String,
    /// The loose uniform that gets its size, up to 1.21.5.
    pub size_uniform: String,
    pub source: Source,
    pub is_bilinear: bool,
}

#[derive(Clone, Debug)]
pub enum Source {
    Target {
        name: Located<String>,
        is_depth: bool,
    },
    /// `file` starts with `assets/`.
    Texture {
        file: Located<String>,
        width: u32,
        height: u32,
    },
}

#[derive(Clone, Debug)]
pub struct UniformBlock {
    pub name: Located<String>,
    /// The game matches these with the shader's by order, and ignores their names.
    pub members: Vec<Uniform>,
}

#[derive(Clone, Debug)]
pub struct Uniform {
    pub name: Option<Located<String>>,
    /// As GLSL names it, or `None` where a program's JSON gives the type.
    pub ty: Option<&'static str>,
    /// As written. The game reads a matrix row by row (`ExtraCodecs.MATRIX4F`).
    pub values: Vec<f32>,
    pub span: Span,
}

impl Target {
    pub(super) fn of_size(name: String, width: Option<u32>, height: Option<u32>) -> Self {
        Self { name, width, height, is_persistent: false, clear_color: [0.0; 4] }
    }
}

impl Pass {
    /// The names of the targets that it reads.
    pub fn read_targets(&self) -> impl Iterator<Item = &Located<String>> {
        self.inputs.iter().filter_map(|input| match &input.source {
            Source::Target { name, .. } => Some(name),
            Source::Texture { .. } => None,
        })
    }
}

pub fn to_floats(numbers: Vec<f64>) -> Vec<f32> {
    numbers.into_iter().map(|number| number as f32).collect()
}
