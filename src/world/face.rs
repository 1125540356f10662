//! One side of one block, in 16 bytes: its place and its light, and the number of a shared model.

use std::sync::LazyLock;

use glam::{IVec3, U8Vec3, Vec2, Vec3};

use super::Block;
use super::textures::Tile;
use crate::game::sky::mesh::Vertex;

/// A side of a cube.
#[derive(Clone, Copy)]
pub struct Side {
    pub normal: IVec3,
    /// As seen from outside.
    pub right: IVec3,
    pub up: IVec3,
    /// How bright the game makes all that faces this way.
    pub shade: f32,
}

pub const SIDES: [Side; 6] = [
    Side { normal: IVec3::Y, right: IVec3::X, up: IVec3::NEG_Z, shade: 1.0 },
    Side { normal: IVec3::NEG_Y, right: IVec3::X, up: IVec3::Z, shade: 0.5 },
    Side { normal: IVec3::Z, right: IVec3::X, up: IVec3::Y, shade: 0.8 },
    Side { normal: IVec3::NEG_Z, right: IVec3::NEG_X, up: IVec3::Y, shade: 0.8 },
    Side { normal: IVec3::X, right: IVec3::NEG_Z, up: IVec3::Y, shade: 0.6 },
    Side { normal: IVec3::NEG_X, right: IVec3::Z, up: IVec3::Y, shade: 0.6 },
];

/// Anticlockwise, as steps right and up.
pub(super) const CORNERS: [[i32; 2]; 4] = [[-1, 1], [-1, -1], [1, -1], [1, 1]];

#[derive(Clone, Copy, Debug)]
pub struct Face {
    /// Its block, from the chunk's corner at y 0.
    pub place: U8Vec3,
    /// Its place in [`MODELS`].
    pub model: u8,
    /// The shade at each corner.
    pub greys: [u8; 4],
    /// Block light and sky light at each corner, in sixteenths of a level.
    pub lights: [[u8; 2]; 4],
}

/// What all faces on the same side of the same kind of block share.
pub struct Model {
    /// From the block's corner.
    pub corners: [Vec3; 4],
    pub uvs: [Vec2; 4],
    pub is_opaque: bool,
    normal: [i8; 4],
}

/// The water's surface lies below the top of its block, and counts as one more kind of block.
pub(super) const SURFACE: usize = Block::ALL.len();

pub static MODELS: LazyLock<Vec<Model>> = LazyLock::new(|| {
    let mut models = Vec::new();
    for kind in 0..=SURFACE {
        let (block, size) = match Block::ALL.get(kind) {
            None => (Block::Water, Vec3::new(1.0, 8.0 / 9.0, 1.0)),
            Some(Block::Torch) => (Block::Torch, Vec3::new(0.125, 0.625, 0.125)),
            Some(&block) => (block, Vec3::ONE),
        };
        for side in SIDES {
            let mut within = Model::new(block, size, side);
            within.corners.reverse();
            within.uvs.reverse();
            models.extend([Model::new(block, size, side), within]);
        }
    }
    models
});

impl Model {
    /// The place in [`MODELS`] of a side as it is seen from outside. The next is seen from within.
    pub(super) fn number(kind: usize, side: usize) -> u8 {
        (2 * (kind * SIDES.len() + side)) as u8
    }

    fn new(block: Block, size: Vec3, Side { normal, right, up, .. }: Side) -> Self {
        let middle = Vec3::new(0.5, size.y / 2.0, 0.5);
        let corners = CORNERS.map(|[across, rise]| {
            (normal + right * across + up * rise).as_vec3() * size / 2.0 + middle
        });
        let uvs = corners.map(|corner| {
            let point = Vec2::new(
                0.5 + (corner - 0.5).dot(right.as_vec3()),
                0.5 - (corner - 0.5).dot(up.as_vec3()),
            );
            Tile::on(block, normal.y).uv(point)
        });
        let normal = (normal * 127).as_i8vec3().extend(0).to_array();
        Self { corners, uvs, is_opaque: block != Block::Water, normal }
    }
}

impl Face {
    pub fn model(&self) -> &'static Model {
        &MODELS[usize::from(self.model)]
    }

    pub fn vertices(&self) -> [Vertex; 4] {
        let model = self.model();
        std::array::from_fn(|corner| Vertex {
            position: self.place.as_vec3() + model.corners[corner],
            color: [self.greys[corner], self.greys[corner], self.greys[corner], u8::MAX],
            uv: model.uvs[corner],
            overlay: [0; 2],
            light: self.lights[corner].map(i16::from),
            normal: model.normal,
        })
    }
}
