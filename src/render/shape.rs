//! Vertices on the GPU, and the order in which they make triangles.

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

/// How vertices are joined up (`PrimitiveTopology`).
#[derive(Clone, Copy)]
pub enum Topology {
    Quads,
    /// Each end of a line comes twice, and the shader moves the two apart.
    Lines,
    Triangles,
    TriangleStrip,
    TriangleFan,
    Points,
}

const QUAD: [u32; 6] = [2, 0, 1, 0, 2, 3];

impl Topology {
    /// Each triangle starts with the corner that OpenGL ends on, from which both take `flat` values.
    fn indices(self, vertices: Range<u32>) -> Vec<u32> {
        let Range { start, end } = vertices;
        let (step, pattern): (usize, &[u32]) = match self {
            Self::Quads => (4, &QUAD),
            Self::Lines => (4, &[2, 0, 1, 1, 3, 2]),
            Self::Triangles => (3, &[2, 0, 1]),
            Self::TriangleStrip => (2, &[2, 0, 1, 3, 2, 1]),
            Self::Points => (1, &[0]),
            Self::TriangleFan => {
                return (start + 2..end).flat_map(|last| [last, start, last - 1]).collect();
            }
        };
        let reach = pattern.iter().max().copied().unwrap_or_default();
        let firsts = (start..end.saturating_sub(reach)).step_by(step);
        firsts.flat_map(|first| pattern.iter().map(move |corner| first + corner)).collect()
    }
}

#[derive(Clone)]
pub struct Shape {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    /// The indices to draw.
    pub ranges: Vec<Range<u32>>,
}

impl Shape {
    /// A shader counts the vertices from `first`.
    pub fn new(gpu: &Gpu, topology: Topology, first: u32, vertices: &[Vertex]) -> Self {
        let all = [&vec![Vertex::default(); first as usize], vertices].concat();
        Self::indexed(gpu, &all, &topology.indices(first..all.len() as u32))
    }

    pub fn quads(gpu: &Gpu, vertices: &[Vertex]) -> Self {
        Self::new(gpu, Topology::Quads, 0, vertices)
    }

    /// Vertices that a shader places by their numbers alone.
    pub fn without_attributes(gpu: &Gpu, topology: Topology, numbers: Range<u32>) -> Self {
        Self::indexed(gpu, &[Vertex::default()], &topology.indices(numbers))
    }

    /// What covers the screen: a quad from 0 to 1, or a triangle that the shader places itself.
    pub fn screen(gpu: &Gpu, release: &Release) -> Self {
        if !release.loader.post.has_position {
            return Self::without_attributes(gpu, Topology::Triangles, 0..3);
        }
        let corners = [Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Y, Vec3::Y];
        Self::quads(gpu, &corners.map(|position| Vertex { position, ..Vertex::default() }))
    }

    /// The indices of the quads that have these numbers.
    pub fn quad_indices(gpu: &Gpu, quads: impl Iterator<Item = u32>) -> wgpu::Buffer {
        let of_quad = |quad: u32| QUAD.map(|corner| 4 * quad + corner);
        gpu.buffer(BufferUsages::INDEX, &quads.map(of_quad).collect::<Vec<_>>())
    }

    pub fn upload(gpu: &Gpu, vertices: &[Vertex]) -> wgpu::Buffer {
        let uploaded = |&Vertex { position, color, uv, overlay, light, normal }: &Vertex| {
            let color = color.map(|level| f32::from(level) / 255.0);
            Uploaded { position, color, uv, overlay, light, normal }
        };
        gpu.buffer(BufferUsages::VERTEX, &vertices.iter().map(uploaded).collect::<Vec<_>>())
    }

    fn indexed(gpu: &Gpu, vertices: &[Vertex], indices: &[u32]) -> Self {
        let all = 0..indices.len() as u32;
        Self {
            vertices: Self::upload(gpu, vertices),
            indices: gpu.buffer(BufferUsages::INDEX, indices),
            ranges: vec![all],
        }
    }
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
