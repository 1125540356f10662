//! A small voxel landscape to judge a sky against: its blocks, its light and its meshes.
//!
//! Nothing here touches the GPU.

mod block;
mod chunk;
pub mod clouds;
mod face;
mod land;
mod light;
mod mesh;
mod noise;
pub mod rain;
mod sight;
pub mod textures;

use std::collections::HashMap;
use std::time::Instant;

use glam::{IVec2, IVec3, Vec3};
use rayon::prelude::*;

pub use block::Block;
pub use chunk::{BOTTOM, Channel, TOP};
pub(crate) use face::{Face, MODELS};
pub use mesh::Mesh;
pub(crate) use sight::Sight;

use chunk::{Chunk, Grid, column_of, square};
use light::Lighting;

/// How many chunks are made or meshed between two looks at the clock.
const BATCH: usize = 16;
/// How many cells the light may visit between two looks at the clock.
const LIGHT_STEPS: usize = 4096;

/// The chunks around a camera. They are made as it nears them, and dropped as it leaves.
#[derive(Default)]
pub struct World {
    grid: Grid,
    lighting: Lighting,
    /// What was placed or removed, by chunk, so that it outlasts the chunk.
    edits: HashMap<IVec2, Vec<(IVec3, Block)>>,
}

/// Where the camera is, and how the land around it should look.
#[derive(Clone, Copy, Debug)]
pub struct Viewer {
    pub eye: Vec3,
    pub chunks: u32,
    pub smooth_light: bool,
}

impl Viewer {
    /// Whether the chunk at `column` lies within the render distance.
    pub fn sees(&self, column: IVec2) -> bool {
        self.is_within(column, 0)
    }

    /// Chunks are kept a little past the render distance, so that a step back does not lose them.
    pub fn keeps(&self, column: IVec2) -> bool {
        self.is_within(column, 3)
    }

    /// Whether `column` lies at most `margin` chunks past the render distance.
    fn is_within(&self, column: IVec2, margin: i32) -> bool {
        let gap = ((column - self.column()).abs() - margin).max(IVec2::ZERO);
        gap.length_squared() <= (self.chunks * (self.chunks + 1)) as i32
    }

    /// Nearest first. They reach one past the render distance, since a mesh needs its neighbours.
    fn wanted_columns(&self) -> Vec<IVec2> {
        let columns = square(self.chunks as i32 + 1).map(|offset| self.column() + offset);
        let mut wanted: Vec<_> = columns.filter(|&column| self.is_within(column, 1)).collect();
        wanted.sort_by_key(|column| column.distance_squared(self.column()));
        wanted
    }

    fn column(&self) -> IVec2 {
        column_of(self.eye.floor().as_ivec3())
    }
}

impl World {
    /// Makes, lights and meshes land, nearest first, until `deadline`. Tells whether all is done.
    pub fn advance(
        &mut self,
        viewer: Viewer,
        deadline: Option<Instant>,
        mut show: impl FnMut(IVec2, Mesh),
    ) -> bool {
        self.grid.retain(|column| viewer.keeps(column));
        let wanted = viewer.wanted_columns();
        loop {
            if self.lighting.run(&mut self.grid, LIGHT_STEPS) {
                let is_stale = |&column: &IVec2| {
                    viewer.sees(column) && self.grid.needs_mesh(column, viewer.smooth_light)
                };
                let is_missing = |&column: &IVec2| self.grid.chunk(column).is_none();
                let stale: Vec<_> = wanted.iter().copied().filter(is_stale).take(BATCH).collect();
                let missing: Vec<_> =
                    wanted.iter().copied().filter(is_missing).take(BATCH).collect();
                if stale.is_empty() && missing.is_empty() {
                    return true;
                }
                let mesh = |&column: &IVec2| mesh::build(&self.grid, column, viewer.smooth_light);
                let (meshes, chunks): (Vec<Mesh>, Vec<Chunk>) = rayon::join(
                    || stale.par_iter().map(mesh).collect(),
                    || missing.par_iter().map(|&column| self.make(column)).collect(),
                );
                for (column, mesh) in stale.into_iter().zip(meshes) {
                    self.grid.mark_meshed(column, viewer.smooth_light);
                    show(column, mesh);
                }
                for chunk in chunks {
                    self.lighting.join(&mut self.grid, chunk);
                }
            }
            if deadline.is_some_and(|deadline| Instant::now() > deadline) {
                return false;
            }
        }
    }

    fn make(&self, column: IVec2) -> Chunk {
        let mut chunk = land::generate(column);
        for &(at, block) in self.edits.get(&column).into_iter().flatten() {
            chunk.place(at, block);
        }
        light::light_alone(chunk)
    }

    pub fn block(&self, at: IVec3) -> Block {
        self.grid.cell(at).map_or(Block::Air, |cell| cell.block)
    }

    /// From 0 to 15.
    pub fn light(&self, at: IVec3, channel: Channel) -> u8 {
        self.grid.cell(at).unwrap_or(chunk::Cell::OPEN_SKY).light(channel)
    }

    /// Changes a block of a chunk that is there. The light follows in [`Self::advance`] or [`Self::settle`].
    pub fn set_block(&mut self, at: IVec3, block: Block) {
        if self.grid.cell(at).is_some() {
            self.edits.entry(column_of(at)).or_default().push((at, block));
            self.lighting.change(&mut self.grid, at, block);
        }
    }

    /// Lets the light come to rest.
    pub fn settle(&mut self) {
        self.lighting.run(&mut self.grid, usize::MAX);
    }

    /// The first block that a ray meets within `reach`, water aside, and the cell before it.
    pub fn pick(&self, eye: Vec3, direction: Vec3, reach: f32) -> Option<[IVec3; 2]> {
        let (mut at, step) = (eye.floor().as_ivec3(), direction.signum());
        loop {
            // How far along the ray it leaves this cell, by each axis. It never does by one that it
            // does not move along.
            let distances = ((at.as_vec3() + step.max(Vec3::ZERO) - eye) / direction).abs();
            let distances = Vec3::select(distances.is_nan_mask(), Vec3::INFINITY, distances);
            let axis = distances.min_position();
            let before = at;
            at[axis] += step[axis] as i32;
            if distances[axis] > reach {
                return None;
            }
            if !matches!(self.block(at), Block::Air | Block::Water) {
                return Some([at, before]);
            }
        }
    }

    /// The y just above the highest block at `place`, where rain lands.
    pub fn surface(&self, place: IVec2) -> i32 {
        let is_filled = |&y: &i32| self.block(IVec3::new(place.x, y, place.y)) != Block::Air;
        (BOTTOM..TOP).rev().find(is_filled).map_or(BOTTOM, |y| y + 1)
    }
}
