//! The draws of the land: terrain, water and rain.

use std::ops::Range;

use glam::{UVec2, Vec2};
use image::imageops;
use wgpu::{AddressMode, FilterMode};

use super::batch::{Batch, Work};
use super::frame::Frame;
use super::gpu::{Gpu, Sampled};
use super::land::{Chunk, Land};
use super::program::Program;
use super::roles::{self, Role};
use super::shape::Shape;
use crate::world::textures::{self, ATLAS_SIDE, MIP_LEVELS};
use crate::world::{Sight, rain};

pub const ROLES: [Role; 3] = [roles::TERRAIN, roles::WATER, roles::WEATHER];

pub struct Ground {
    blocks: Sampled,
    precipitation: Sampled,
}

/// Some faces of one chunk, for one draw.
struct Part<'a> {
    chunk: &'a Chunk,
    role: Role,
    /// Counted in quads of the index buffer.
    quads: Vec<Range<u32>>,
}

impl Ground {
    pub fn new(gpu: &Gpu) -> Self {
        let (atlas, blocks) =
            (textures::atlas(), gpu.picture_texture(UVec2::splat(ATLAS_SIDE), MIP_LEVELS));
        for level in 0..MIP_LEVELS {
            let side = ATLAS_SIDE >> level;
            gpu.write(&blocks, level, UVec2::ZERO, &imageops::thumbnail(&atlas, side, side));
        }
        Self {
            blocks: gpu.sampled(&blocks, FilterMode::Linear, AddressMode::ClampToEdge),
            precipitation: gpu.tiled(&textures::precipitation()),
        }
    }

    pub fn works(&self, frame: &Frame, land: &Land) -> Vec<Work> {
        let scene = frame.scene;
        let mut parts = parts_in_view(frame, land);
        let mut quads = land.quads.clone();
        // A pack's shader may move faces or cut holes in them, and a real GPU needs no help.
        let is_plain = |role| frame.program(role).is_some_and(Program::is_games_own);
        if frame.gpu.is_software && is_plain(roles::TERRAIN) && is_plain(roles::WATER) {
            quads.indices = leave_out_hidden(frame, &mut parts);
        }
        parts.retain(|part| part.quads.iter().any(|range| !range.is_empty()));
        let mut works: Vec<Work> =
            parts.iter().map(|part| self.work(frame, part, &quads)).collect();
        let columns = Batch::quads(frame.gpu, &rain::mesh(&land.world, scene), scene.view());
        works.push(columns.reading("Sampler0", &self.precipitation).playing(roles::WEATHER));
        works
    }

    fn work(&self, frame: &Frame, part: &Part, quads: &Shape) -> Work {
        let Part { chunk, role, .. } = *part;
        let ranges = part.quads.iter().filter(|range| !range.is_empty());
        let ranges = ranges.map(|range| 6 * range.start..6 * range.end).collect();
        let mut batch = Batch::of(Shape { ranges, ..quads.clone() })
            .with("ModelViewMat", frame.scene.view())
            .with("ModelOffset", chunk.corner - frame.scene.eye())
            .with("ChunkPosition", chunk.corner)
            .with("ChunkVisibility", 1.0)
            .with("TextureSize", Vec2::splat(ATLAS_SIDE as f32))
            .reading("Sampler0", &self.blocks);
        let pipeline = role.cast(frame.release).and_then(|(name, _)| frame.release.pipeline(name));
        if pipeline.is_some_and(|pipeline| pipeline.attributes.is_empty()) {
            let faces = chunk.faces(frame.gpu);
            batch = batch
                .with("BufferStartOffsets", faces.starts)
                .reading("TerrainVertexBuffer", &faces.buffer);
        } else {
            batch.shape.vertices = chunk.vertices(frame.gpu).clone();
        }
        batch.playing(role)
    }
}

/// The solid faces from near to far, and then the water from far to near.
fn parts_in_view<'a>(frame: &Frame, land: &'a Land) -> Vec<Part<'a>> {
    let chunks = land.in_view(frame.scene, frame.projection);
    let solid = chunks.iter().map(|&chunk| {
        let quads = chunk.mesh.facing(frame.scene.eye() - chunk.corner);
        Part { chunk, role: roles::TERRAIN, quads }
    });
    let water = chunks.iter().rev().map(|&chunk| Part {
        chunk,
        role: roles::WATER,
        quads: vec![chunk.mesh.water.clone()],
    });
    solid.chain(water).collect()
}

/// Gives the indices of the faces that may show, and has `parts` count in those.
fn leave_out_hidden(frame: &Frame, parts: &mut [Part]) -> wgpu::Buffer {
    let mut sight = Sight::new(frame.projection * frame.scene.view(), frame.size);
    let mut seen = Vec::new();
    for Part { chunk, quads, .. } in parts {
        let (start, corner) = (seen.len() as u32, chunk.corner - frame.scene.eye());
        for number in quads.drain(..).flatten() {
            if sight.look_at(&chunk.mesh.faces[number as usize], corner) {
                seen.push(number);
            }
        }
        quads.push(start..seen.len() as u32);
    }
    Shape::quad_indices(frame.gpu, seen.into_iter())
}
