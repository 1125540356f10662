//! The preview's own textures, painted by rule.

use glam::{IVec2, Vec2, Vec3};
use image::{Rgba, RgbaImage};

use super::Block;
use super::noise::random;

/// Each tile is 16 texels, repeated to fill a cell of 32 so that mipmaps do not mix tiles.
const CELL: u32 = 32;
const CELLS_ACROSS: u32 = 4;
pub const ATLAS_SIDE: u32 = CELL * CELLS_ACROSS;
pub const MIP_LEVELS: u32 = 5;

/// Tiles go by their block's number, and these two come after.
const GRASS_SIDE: u32 = 10;
const LOG_END: u32 = 11;

/// The tile for the side of `block` that faces `up` (1), sideways (0) or down (-1).
pub fn tile(block: Block, up: i32) -> u32 {
    match (block, up) {
        (Block::Grass, 0) => GRASS_SIDE,
        (Block::Grass, -1) => Block::Dirt as u32,
        (Block::Log, 1 | -1) => LOG_END,
        _ => block as u32,
    }
}

/// Where `point`, from 0 to 1 across a tile, lies in the atlas.
pub fn uv(tile: u32, point: Vec2) -> Vec2 {
    let cell = Vec2::new((tile % CELLS_ACROSS) as f32, (tile / CELLS_ACROSS) as f32);
    (cell + 0.25 + 0.5 * point) / CELLS_ACROSS as f32
}

pub fn atlas() -> RgbaImage {
    RgbaImage::from_fn(ATLAS_SIDE, ATLAS_SIDE, |x, y| {
        let tile = y / CELL * CELLS_ACROSS + x / CELL;
        let mut at = IVec2::new((x % CELL) as i32, (y % CELL) as i32) - 8;
        // The grass at the top of a side must not come round again at its bottom.
        at.y = at.y.clamp(0, 15);
        let color = paint(tile, at & 15).clamp(Vec3::ZERO, Vec3::splat(255.0)).as_u8vec3();
        Rgba([color.x, color.y, color.z, if tile == Block::Water as u32 { 185 } else { 255 }])
    })
}

fn paint(tile: u32, at: IVec2) -> Vec3 {
    let grain = |stretch: [i32; 2], amount: f32| {
        1.0 + amount * (random(at / IVec2::from(stretch), tile) - 0.5)
    };
    let is = |block: Block| tile == block as u32;
    let (base, shade) = match () {
        () if tile == GRASS_SIDE => {
            let is_turf = (at.y as f32) < 2.5 + 2.5 * random(at.with_y(0), 0);
            return paint(if is_turf { Block::Grass } else { Block::Dirt } as u32, at);
        }
        () if tile == LOG_END => {
            ([128, 98, 58], 1.0 - 0.16 * ((at * 2 - 15).abs().max_element() / 4 % 2) as f32)
        }
        () if is(Block::Grass) => ([104, 158, 68], grain([1, 1], 0.2) * grain([3, 2], 0.1)),
        () if is(Block::Dirt) => ([130, 94, 64], grain([1, 1], 0.3)),
        () if is(Block::Stone) => ([134, 133, 136], grain([3, 1], 0.2) * grain([1, 1], 0.08)),
        () if is(Block::Sand) => ([220, 205, 158], grain([1, 1], 0.1)),
        () if is(Block::Log) => ([100, 76, 46], grain([1, 5], 0.4)),
        () if is(Block::Planks) => {
            ([176, 140, 86], grain([5, 1], 0.14) * if at.y % 4 == 3 { 0.72 } else { 1.0 })
        }
        () if is(Block::Leaves) => ([58, 118, 44], grain([1, 1], 0.55) * grain([2, 2], 0.35)),
        () if is(Block::Water) => ([48, 98, 205], grain([4, 1], 0.14)),
        () if at.y < 8 => ([255, 232, 130], 1.0),
        () if at.y < 9 => ([255, 150, 40], 1.0),
        () => ([120, 90, 52], grain([1, 2], 0.2)),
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
