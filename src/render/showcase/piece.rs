//! One draw of the showcase, and the place that the game would give it in a vertex buffer.

use glam::Mat4;

use crate::game::sky::mesh::Vertex;
use crate::game::{Release, attribute_bytes};
use crate::glsl::Model;
use crate::pack::Stack;
use crate::render::batch::{Batch, Work};
use crate::render::frame::Frame;
use crate::render::gpu::Sampled;
use crate::render::roles::Role;
use crate::render::shape::{Shape, Topology};
use crate::render::uniforms::{Floats, Uniforms};

#[derive(Clone)]
pub struct Piece {
    role: Role,
    vertices: Vec<Vertex>,
    topology: Topology,
    uniforms: Uniforms,
    textures: Vec<(&'static str, Sampled)>,
}

impl Piece {
    /// Quads, unless [`Self::joined_as`] says otherwise.
    pub fn new(role: Role, vertices: impl Into<Vec<Vertex>>, model_view: Mat4) -> Self {
        Self {
            role,
            vertices: vertices.into(),
            topology: Topology::Quads,
            uniforms: Uniforms::default().with("ModelViewMat", model_view),
            textures: Vec::new(),
        }
    }

    pub fn joined_as(self, topology: Topology) -> Self {
        Self { topology, ..self }
    }

    pub fn playing(self, role: Role) -> Self {
        Self { role, ..self }
    }

    pub fn with(mut self, name: &'static str, value: impl Floats) -> Self {
        self.uniforms.set(name, value);
        self
    }

    pub fn reading(mut self, sampler: &'static str, texture: &Sampled) -> Self {
        self.textures.push((sampler, texture.clone()));
        self
    }

    /// With the texture that most pipelines have, `Sampler0`.
    pub fn showing(self, texture: &Sampled) -> Self {
        self.reading("Sampler0", texture)
    }
}

/// From 26.2 draws of all formats follow one another in one buffer, so the number of a draw's first
/// vertex need not be a multiple of 4 (`StagedVertexBuffer.upload`).
#[derive(Clone, Copy, Default)]
pub struct VertexBuffer {
    is_shared: bool,
    /// In bytes.
    end: usize,
}

impl VertexBuffer {
    /// In the game the number depends on all else that is on the screen, so any small one will do.
    const MAX_FIRST: usize = 256;

    pub fn new(stack: &Stack) -> Self {
        // The preview's `gl_BaseVertexARB` is 0, so for a pack that asks it has to be true.
        let asks_for_first = || {
            let files = stack.own_files("shaders/");
            let mut texts = files.iter().filter_map(|file| file.text().ok());
            texts.any(|file| Model::new(&*file.text).mentions("gl_BaseVertexARB").next().is_some())
        };
        Self { is_shared: stack.release.loader.shares_vertex_buffers && !asks_for_first(), end: 0 }
    }

    pub fn add(&mut self, frame: &Frame, piece: Piece) -> Work {
        let first = self.reserve(frame.release, &piece) % Self::MAX_FIRST;
        let shape = Shape::new(frame.gpu, piece.topology, first as u32, &piece.vertices);
        let mut batch = Batch { uniforms: piece.uniforms, ..Batch::of(shape) };
        for (sampler, texture) in piece.textures {
            batch = batch.reading(sampler, &texture);
        }
        batch.playing(piece.role)
    }

    /// Draws `piece` now.
    pub fn play(&mut self, frame: &mut Frame, piece: Piece) {
        let work = self.add(frame, piece);
        frame.play(&work);
    }

    /// Gives the number of its first vertex.
    fn reserve(&mut self, release: &Release, piece: &Piece) -> usize {
        if !self.is_shared {
            return 0;
        }
        let pipeline = piece.role.cast(release).and_then(|(name, _)| release.pipeline(name));
        let Some(pipeline) = pipeline else { return 0 };
        let size: usize = pipeline.attributes.iter().map(|name| attribute_bytes(name)).sum();
        let first = self.end.div_ceil(size);
        self.end = (first + piece.vertices.len()) * size;
        first
    }
}
