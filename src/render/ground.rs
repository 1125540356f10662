//! The draws of the land: terrain, water and rain.

use glam::{UVec2, Vec2, Vec3};
use image::imageops;
use wgpu::{AddressMode, FilterMode};

use super::batch::{Batch, Work};
use super::frame::Frame;
use super::gpu::{Gpu, Sampled};
use super::land::{ChunkShape, Land};
use super::roles::{self, Role};
use super::shape::Shape;
use crate::world::textures::{self, ATLAS_SIDE, MIP_LEVELS};
use crate::world::{Mesh, PARTS, rain};

pub const ROLES: [Role; 3] = [roles::TERRAIN, roles::WATER, roles::WEATHER];

pub struct Ground {
    blocks: Sampled,
    precipitation: Sampled,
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
        let (scene, mut works) = (frame.scene, Vec::new());
        let chunks = land.visible(scene, frame.projection);
        for chunk in &chunks {
            let faces_eye = |&part: &usize| {
                Mesh::normal(part).is_some_and(|normal| chunk.may_face(normal, scene.eye()))
            };
            let batch = self.chunk(frame, chunk, (0..PARTS).filter(faces_eye));
            works.extend(batch.map(|batch| batch.playing(roles::TERRAIN)));
        }
        for chunk in chunks.iter().rev() {
            let batch = self.chunk(frame, chunk, PARTS - 1..PARTS);
            works.extend(batch.map(|batch| batch.playing(roles::WATER)));
        }
        let columns = Batch::quads(frame.gpu, &rain::mesh(&land.world, scene), scene.view());
        works.push(columns.reading("Sampler0", &self.precipitation).playing(roles::WEATHER));
        works
    }

    fn chunk(
        &self,
        frame: &Frame,
        chunk: &ChunkShape,
        parts: impl Iterator<Item = usize>,
    ) -> Option<Batch> {
        let ranges = parts.map(|part| chunk.parts[part].clone());
        let ranges: Vec<_> = ranges.filter(|range| !range.is_empty()).collect();
        if ranges.is_empty() {
            return None;
        }
        let corner = Vec3::new(chunk.column.x as f32, 0.0, chunk.column.y as f32) * 16.0;
        let batch = Batch::of(Shape { ranges, ..chunk.shape.clone() })
            .with("ModelViewMat", frame.scene.view())
            .with("ModelOffset", corner - frame.scene.eye())
            .with("ChunkPosition", corner)
            .with("ChunkVisibility", 1.0)
            .with("TextureSize", Vec2::splat(ATLAS_SIDE as f32))
            .with("BufferStartOffsets", chunk.face_starts);
        Some(batch.reading("Sampler0", &self.blocks).reading("TerrainVertexBuffer", &chunk.faces))
    }
}
