//! Vertices on the GPU, and the order in which they make triangles.
//!
//! Each triangle starts with the corner that OpenGL ends on, from which both take `flat` values.

use std::mem::offset_of;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use wgpu::{BufferUsages, VertexFormat};

use super::gpu::Gpu;
use crate::game::Release;
use crate::game::sky::mesh::Vertex;

pub const VERTEX_BYTES: u64 = size_of::<Uploaded>() as u64;

/// A [`Vertex`] with its colour divided by 255 here. Text packs test `Color` with `==`, and a
/// software driver multiplies by 1/255, which for some bytes gives the float next to the right one.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Uploaded {
    position: Vec3,
    color: [f32; 4],
    uv: Vec2,
    overlay: [i16; 2],
    light: [i16; 2],
    normal: [i8; 4],
}

#[derive(Clone)]
pub struct Shape {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    /// The indices to draw.
    pub ranges: Vec<Range<u32>>,
}

impl Shape {
    pub fn fan(gpu: &Gpu, vertices: &[Vertex]) -> Self {
        let indices: Vec<u32> =
            (2..vertices.len() as u32).flat_map(|last| [last, 0, last - 1]).collect();
        Self::in_order(gpu, vertices, &indices)
    }

    /// Three of `indices` make a triangle, or each makes a point.
    pub fn in_order(gpu: &Gpu, vertices: &[Vertex], indices: &[u32]) -> Self {
        Self {
            vertices: Self::upload(gpu, vertices),
            indices: gpu.buffer(BufferUsages::INDEX, indices),
            ranges: one(0..indices.len()),
        }
    }

    pub fn quads(gpu: &Gpu, vertices: &[Vertex]) -> Self {
        Self::counted_quads(gpu, vertices, vertices.len() / 4)
    }

    /// Quads whose vertices a shader counts from `first`, a multiple of 4.
    pub fn quads_from(gpu: &Gpu, first: u32, vertices: &[Vertex]) -> Self {
        let before = vec![Vertex::default(); first as usize];
        let all = Self::quads(gpu, &[&before, vertices].concat());
        Self { ranges: one(before.len() / 4 * 6..(before.len() + vertices.len()) / 4 * 6), ..all }
    }

    /// Quads that a shader places by their vertices' numbers alone.
    pub fn without_attributes(gpu: &Gpu, quads: usize) -> Self {
        Self::counted_quads(gpu, &[Vertex::default()], quads)
    }

    /// What covers the screen: a quad from 0 to 1, or a triangle that the shader places itself.
    pub fn screen(gpu: &Gpu, release: &Release) -> Self {
        if !release.loader.post.has_position {
            return Self::fan(gpu, &[Vertex::default(); 3]);
        }
        let corners = [Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Y, Vec3::Y];
        Self::quads(gpu, &corners.map(|position| Vertex { position, ..Vertex::default() }))
    }

    /// The indices of the quads that have these numbers.
    pub fn quad_indices(gpu: &Gpu, quads: impl Iterator<Item = u32>) -> wgpu::Buffer {
        let of_quad = |quad: u32| [2, 0, 1, 0, 2, 3].map(|corner| 4 * quad + corner);
        gpu.buffer(BufferUsages::INDEX, &quads.map(of_quad).collect::<Vec<_>>())
    }

    pub fn upload(gpu: &Gpu, vertices: &[Vertex]) -> wgpu::Buffer {
        let uploaded = |&Vertex { position, color, uv, overlay, light, normal }: &Vertex| {
            let color = color.map(|level| f32::from(level) / 255.0);
            Uploaded { position, color, uv, overlay, light, normal }
        };
        gpu.buffer(BufferUsages::VERTEX, &vertices.iter().map(uploaded).collect::<Vec<_>>())
    }

    fn counted_quads(gpu: &Gpu, vertices: &[Vertex], count: usize) -> Self {
        Self {
            vertices: Self::upload(gpu, vertices),
            indices: Self::quad_indices(gpu, 0..count as u32),
            ranges: one(0..6 * count),
        }
    }
}

fn one(range: Range<usize>) -> Vec<Range<u32>> {
    std::iter::once(range.start as u32..range.end as u32).collect()
}

/// Where the attribute `name` lies in a vertex on the GPU.
pub fn attribute(shader_location: u32, name: &str) -> wgpu::VertexAttribute {
    let (offset, format) = match name {
        "Color" => (offset_of!(Uploaded, color), VertexFormat::Float32x4),
        "UV0" => (offset_of!(Uploaded, uv), VertexFormat::Float32x2),
        "UV1" => (offset_of!(Uploaded, overlay), VertexFormat::Sint16x2),
        // No format has both.
        "LineWidth" => (offset_of!(Uploaded, uv), VertexFormat::Float32),
        "UV2" => (offset_of!(Uploaded, light), VertexFormat::Sint16x2),
        "Normal" => (offset_of!(Uploaded, normal), VertexFormat::Snorm8x4),
        _ => (offset_of!(Uploaded, position), VertexFormat::Float32x3),
    };
    wgpu::VertexAttribute { format, offset: offset as u64, shader_location }
}
