//! A world's meshes, which go to the GPU as they come into view. They outlast any reload of the packs.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::time::Instant;

use glam::{IVec2, Mat4, Vec3, Vec4};

use super::faces::Faces;
use super::gpu::Gpu;
use super::shape::{Shape, Topology};
use crate::game::sky::Scene;
use crate::game::sky::mesh::Vertex;
use crate::world::{BOTTOM, Face, Mesh, TOP, Viewer, World};

/// As many as a chunk has whose blocks are water and air by turns.
const MAX_QUADS: u32 = 16 * 16 * (TOP - BOTTOM) as u32 * 6;

pub struct Land {
    pub world: World,
    chunks: HashMap<IVec2, Chunk>,
    /// One vertex, and the indices of as many quads as any chunk has.
    pub(super) quads: Shape,
}

pub(super) struct Chunk {
    /// Where the mesh is placed from.
    pub corner: Vec3,
    pub mesh: Mesh,
    /// A release reads either this or the next.
    vertices: OnceLock<wgpu::Buffer>,
    faces: OnceLock<Faces>,
}

fn viewer(scene: &Scene) -> Viewer {
    Viewer { eye: scene.eye(), chunks: scene.chunks, smooth_light: !scene.flat_light }
}

impl Land {
    /// Land with no chunks yet.
    pub fn new(gpu: &Gpu) -> Self {
        let quads = Shape::without_attributes(gpu, Topology::Quads, 0..4 * MAX_QUADS);
        Self { world: World::default(), chunks: HashMap::new(), quads }
    }

    /// Works on the land around the scene's eye until `deadline`, and tells whether all is done.
    pub fn advance(&mut self, scene: &Scene, deadline: Option<Instant>) -> bool {
        self.chunks.retain(|&column, _| viewer(scene).keeps(column));
        self.world.advance(viewer(scene), deadline, |column, mesh| {
            let corner = Vec3::new(column.x as f32, 0.0, column.y as f32) * 16.0;
            let chunk = Chunk { corner, mesh, vertices: OnceLock::new(), faces: OnceLock::new() };
            self.chunks.insert(column, chunk);
        })
    }

    /// The chunks that may be on screen, nearest first.
    pub(super) fn in_view(&self, scene: &Scene, projection: Mat4) -> Vec<&Chunk> {
        let rows = (projection * scene.view()).transpose();
        let planes =
            [rows.x_axis, -rows.x_axis, rows.y_axis, -rows.y_axis].map(|row| rows.w_axis + row);
        let mut chunks = Vec::new();
        for (&column, chunk) in &self.chunks {
            let [low, high] = chunk.mesh.bounds.map(|bound| chunk.corner + bound - scene.eye());
            let reaches = |plane: &Vec4| {
                let farthest = Vec3::select(plane.truncate().cmpgt(Vec3::ZERO), high, low);
                plane.dot(farthest.extend(1.0)) >= 0.0
            };
            if viewer(scene).sees(column) && planes.iter().all(reaches) {
                chunks.push((low.midpoint(high).length() as u32, column.to_array(), chunk));
            }
        }
        chunks.sort_by_key(|&(distance, column, _)| (distance, column));
        chunks.into_iter().map(|(.., chunk)| chunk).collect()
    }
}

impl Chunk {
    pub fn vertices(&self, gpu: &Gpu) -> &wgpu::Buffer {
        self.vertices.get_or_init(|| {
            let quads: Vec<[Vertex; 4]> = self.mesh.faces.iter().map(Face::vertices).collect();
            Shape::upload(gpu, quads.as_flattened())
        })
    }

    pub fn faces(&self, gpu: &Gpu) -> &Faces {
        self.faces.get_or_init(|| Faces::new(gpu, &self.mesh.faces))
    }
}
