//! The preview's own textures, painted by rule.

use glam::{IVec2, UVec2, Vec2, Vec3};
use image::{Rgba, RgbaImage};

use super::Block;
use super::noise::random;

/// Each tile is 16 texels, repeated to fill a cell of 32 so that mipmaps do not mix tiles.
const CELL: u32 = 32;
const CELLS_ACROSS: u32 = 4;
pub const ATLAS_SIDE: u32 = CELL * CELLS_ACROSS;
pub const MIP_LEVELS: u32 = 5;

/// The picture on one side of a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tile {
    Of(Block),
    GrassSide,
    LogEnd,
}

impl Tile {
    /// For the side of `block` that faces `up` (1), sideways (0) or down (-1).
    pub fn on(block: Block, up: i32) -> Self {
        match (block, up) {
            (Block::Grass, 0) => Self::GrassSide,
            (Block::Grass, -1) => Self::Of(Block::Dirt),
            (Block::Log, 1 | -1) => Self::LogEnd,
            _ => Self::Of(block),
        }
    }

    /// In the order of their cells.
    fn all() -> impl Iterator<Item = Self> {
        Block::ALL.map(Self::Of).into_iter().chain([Self::GrassSide, Self::LogEnd])
    }

    fn number(self) -> u32 {
        Self::all().take_while(|&tile| tile != self).count() as u32
    }

    /// Where `point`, from 0 to 1 across the tile, lies in the atlas.
    pub fn uv(self, point: Vec2) -> Vec2 {
        let cell = UVec2::new(self.number() % CELLS_ACROSS, self.number() / CELLS_ACROSS);
        (cell.as_vec2() + 0.25 + 0.5 * point) / CELLS_ACROSS as f32
    }
}

pub fn atlas() -> RgbaImage {
    RgbaImage::from_fn(ATLAS_SIDE, ATLAS_SIDE, |x, y| {
        let number = y / CELL * CELLS_ACROSS + x / CELL;
        let tile = Tile::all().nth(number as usize).unwrap_or(Tile::Of(Block::Air));
        let mut at = IVec2::new((x % CELL) as i32, (y % CELL) as i32) - 8;
        // The grass at the top of a side must not come round again at its bottom.
        at.y = at.y.clamp(0, 15);
        let color = paint(tile, at & 15).clamp(Vec3::ZERO, Vec3::splat(255.0)).as_u8vec3();
        Rgba([color.x, color.y, color.z, if tile == Tile::Of(Block::Water) { 185 } else { 255 }])
    })
}

fn paint(tile: Tile, at: IVec2) -> Vec3 {
    let seed = tile.number();
    let grain = |stretch: [i32; 2], amount: f32| {
        1.0 + amount * (random(at / IVec2::from(stretch), seed) - 0.5)
    };
    let (base, shade) = match tile {
        Tile::GrassSide => {
            let is_turf = (at.y as f32) < 2.5 + 2.5 * random(at.with_y(0), 0);
            return paint(Tile::Of(if is_turf { Block::Grass } else { Block::Dirt }), at);
        }
        Tile::LogEnd => {
            ([128, 98, 58], 1.0 - 0.16 * ((at * 2 - 15).abs().max_element() / 4 % 2) as f32)
        }
        Tile::Of(Block::Grass) => ([104, 158, 68], grain([1, 1], 0.2) * grain([3, 2], 0.1)),
        Tile::Of(Block::Dirt) => ([130, 94, 64], grain([1, 1], 0.3)),
        Tile::Of(Block::Stone) => ([134, 133, 136], grain([3, 1], 0.2) * grain([1, 1], 0.08)),
        Tile::Of(Block::Sand) => ([220, 205, 158], grain([1, 1], 0.1)),
        Tile::Of(Block::Log) => ([100, 76, 46], grain([1, 5], 0.4)),
        Tile::Of(Block::Planks) => {
            ([176, 140, 86], grain([5, 1], 0.14) * if at.y % 4 == 3 { 0.72 } else { 1.0 })
        }
        Tile::Of(Block::Leaves) => ([58, 118, 44], grain([1, 1], 0.55) * grain([2, 2], 0.35)),
        Tile::Of(Block::Water) => ([48, 98, 205], grain([4, 1], 0.14)),
        Tile::Of(Block::Torch | Block::Air) => match at.y {
            ..8 => ([255, 232, 130], 1.0),
            8 => ([255, 150, 40], 1.0),
            _ => ([120, 90, 52], grain([1, 2], 0.2)),
        },
    };
    glam::U8Vec3::from(base).as_vec3() * shade
}

/// Streaks of rain in its left half, and flakes of snow in its right.
pub fn precipitation() -> RgbaImage {
    RgbaImage::from_fn(128, 256, |x, y| {
        let at = IVec2::new(x as i32, y as i32);
        let slipped = at.y + (random(at.with_y(0), 1) * 256.0) as i32;
        match x {
            ..64 if random(at.with_y(slipped % 256 / 16), 2) < 0.016 => Rgba([165, 185, 235, 150]),
            64.. if random(at / 2, 3) < 0.005 => Rgba([255; 4]),
            _ => Rgba([0; 4]),
        }
    })
}
