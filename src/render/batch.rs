//! What one draw is given beyond the frame's own values.

use glam::Mat4;

use super::gpu::{Gpu, Sampled};
use super::roles::Role;
use super::shape::Shape;
use super::uniforms::{Floats, Uniforms};
use crate::game::sky::mesh::Vertex;

#[derive(Clone)]
pub struct Batch {
    pub shape: Shape,
    pub uniforms: Uniforms,
    /// By the names of their samplers.
    pub textures: Vec<(String, Sampled)>,
    /// Blocks that a pack lays out itself, by their names.
    pub blocks: Vec<(String, Vec<u32>)>,
}

/// A batch, and what kind of thing it shows.
#[derive(Clone)]
pub struct Work {
    pub role: Role,
    pub batch: Batch,
}

impl Batch {
    pub fn of(shape: Shape) -> Self {
        Self { shape, uniforms: Uniforms::default(), textures: Vec::new(), blocks: Vec::new() }
    }

    pub fn quads(gpu: &Gpu, vertices: &[Vertex], model_view: Mat4) -> Self {
        Self::of(Shape::quads(gpu, vertices)).with("ModelViewMat", model_view)
    }

    pub fn with(mut self, name: &'static str, value: impl Floats) -> Self {
        self.uniforms.set(name, value);
        self
    }

    pub fn reading(mut self, sampler: &str, texture: &Sampled) -> Self {
        self.textures.push((sampler.into(), texture.clone()));
        self
    }

    pub fn playing(self, role: Role) -> Work {
        Work { role, batch: self }
    }
}
