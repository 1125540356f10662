//! A world's meshes on the GPU. They outlast any reload of the packs.

use std::collections::HashMap;
use std::ops::Range;
use std::time::Instant;

use glam::{IVec2, Mat4, Vec2, Vec3, Vec4};

use super::Gpu;
use super::faces::Faces;
use super::gpu::Sampled;
use super::shape::Shape;
use crate::game::sky::Scene;
use crate::game::sky::mesh::Vertex;
use crate::world::{Mesh, PARTS, Viewer, World};

/// More than a chunk of alternate blocks has.
const MAX_QUADS: usize = 16 * 16 * 96 * 6;

pub struct Land {
    pub world: World,
    chunks: HashMap<IVec2, ChunkShape>,
    indices: wgpu::Buffer,
}

pub(super) struct ChunkShape {
    pub column: IVec2,
    pub shape: Shape,
    /// The same faces for a release whose terrain has no attributes.
    pub faces: Sampled,
    pub face_starts: Vec2,
    /// The indices of each of the mesh's parts.
    pub parts: [Range<u32>; PARTS],
    /// Opposite corners of a box around it, in the world.
    pub bounds: [Vec3; 2],
}

fn viewer(scene: &Scene) -> Viewer {
    Viewer { eye: scene.eye(), chunks: scene.chunks, smooth_light: !scene.flat_light }
}

impl Land {
    /// Land with no chunks yet.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            world: World::default(),
            chunks: HashMap::new(),
            indices: Shape::quad_indices(gpu, MAX_QUADS),
        }
    }

    /// Works on the land around the scene's eye until `deadline`, and tells whether all is done.
    pub fn advance(&mut self, gpu: &Gpu, scene: &Scene, deadline: Option<Instant>) -> bool {
        self.chunks.retain(|&column, _| viewer(scene).sees(column, 3));
        self.world.advance(viewer(scene), deadline, |column, mesh| {
            match ChunkShape::new(gpu, column, &mesh, &self.indices) {
                Some(shape) => drop(self.chunks.insert(column, shape)),
                None => drop(self.chunks.remove(&column)),
            }
        })
    }

    /// The chunks that may be on screen, nearest first.
    pub(super) fn visible(&self, scene: &Scene, projection: Mat4) -> Vec<&ChunkShape> {
        let rows = (projection * scene.view()).transpose();
        let planes =
            [rows.x_axis, -rows.x_axis, rows.y_axis, -rows.y_axis].map(|row| rows.w_axis + row);
        let reaches = |chunk: &ChunkShape, plane: Vec4| {
            let farthest =
                Vec3::select(plane.truncate().cmpgt(Vec3::ZERO), chunk.bounds[1], chunk.bounds[0]);
            plane.dot((farthest - scene.eye()).extend(1.0)) >= 0.0
        };
        let chunks = self.chunks.values().filter(|chunk| viewer(scene).sees(chunk.column, 0));
        let mut chunks: Vec<_> =
            chunks.filter(|chunk| planes.iter().all(|&plane| reaches(chunk, plane))).collect();
        chunks.sort_by_key(|chunk| {
            (
                chunk.bounds[0].midpoint(chunk.bounds[1]).distance(scene.eye()) as u32,
                chunk.column.to_array(),
            )
        });
        chunks
    }
}

impl ChunkShape {
    fn new(gpu: &Gpu, column: IVec2, mesh: &Mesh, indices: &wgpu::Buffer) -> Option<Self> {
        let vertices: Vec<Vertex> = mesh.parts.concat();
        let corner = Vec3::new(column.x as f32, 0.0, column.y as f32) * 16.0;
        let positions = || vertices.iter().map(|vertex| vertex.position + corner);
        let bounds = [positions().reduce(Vec3::min)?, positions().reduce(Vec3::max)?];
        let mut end = 0;
        let parts = mesh.parts.each_ref().map(|part| {
            let start = end;
            end += part.len() as u32 / 4 * 6;
            start..end
        });
        let Faces { texels, starts } = Faces::of(&vertices);
        Some(Self {
            column,
            shape: Shape::indexed(gpu, &vertices, indices),
            faces: gpu.texel_buffer(wgpu::TextureFormat::Rgba32Uint, texels),
            face_starts: starts,
            parts,
            bounds,
        })
    }

    /// Whether any face that looks along `normal` can be turned towards `eye`.
    pub fn may_face(&self, normal: Vec3, eye: Vec3) -> bool {
        self.bounds.iter().any(|&corner| normal.dot(eye - corner) > 0.0)
    }
}
