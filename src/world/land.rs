//! The landscape: hills, water and trees, with a hut and a stone arch in view of the start.

use glam::{FloatExt, IVec2, IVec3, Vec2, Vec3Swizzles};

use super::Block;
use super::chunk::{BOTTOM, Chunk};
use super::noise::{random, smooth};

/// Water fills everything below this height, as in the game.
const SEA_LEVEL: i32 = 63;
/// The middle of the hut's floor.
const HUT: IVec3 = IVec3::new(-3, 66, 31);
const ARCH: IVec3 = IVec3::new(27, 62, 50);
/// Each square of this side holds at most one tree.
const TREE_SPACING: i32 = 7;

/// A place near which the land is drawn towards a height.
struct Shaping {
    middle: Vec2,
    height: f32,
    radius: f32,
}

/// A plain, two bays, a hill to stand on, and level ground for the hut.
const SHAPING: [Shaping; 5] = [
    Shaping { middle: Vec2::new(0.0, 30.0), height: 67.0, radius: 110.0 },
    Shaping { middle: Vec2::new(14.0, 68.0), height: 55.0, radius: 52.0 },
    Shaping { middle: Vec2::new(-38.0, 92.0), height: 58.0, radius: 36.0 },
    Shaping { middle: Vec2::new(0.0, -4.0), height: 73.0, radius: 26.0 },
    Shaping { middle: Vec2::new(-3.0, 31.0), height: 66.9, radius: 20.0 },
];

/// The y of the highest block of soil.
fn height(place: IVec2) -> i32 {
    let point = place.as_vec2();
    let hills = smooth(point / 90.0, 1) * 0.7 + smooth(point / 41.0, 2) * 0.4;
    let mut height = 68.0 + 20.0 * hills + 42.0 * hills.max(0.0).powi(2);
    for shaping in SHAPING {
        let near = (1.5 - 1.5 * point.distance(shaping.middle) / shaping.radius).clamp(0.0, 1.0);
        height = height.lerp(shaping.height, near * near * (3.0 - 2.0 * near));
    }
    let away_from_hut = ((point.distance(HUT.xz().as_vec2()) - 7.0) / 20.0).clamp(0.0, 1.0);
    let bumps = smooth(point / 17.0, 3) * 2.0 + smooth(point / 7.0, 4) * 0.6;
    ((height + away_from_hut * bumps) as i32).max(BOTTOM + 1)
}

fn top_block(place: IVec2, height: i32) -> Block {
    match height {
        ..=SEA_LEVEL => Block::Sand,
        _ if height as f32 > 102.0 + 5.0 * smooth(place.as_vec2() / 9.0, 5) => Block::Stone,
        _ => Block::Grass,
    }
}

pub fn generate(column: IVec2) -> Chunk {
    let mut chunk = Chunk::empty(column);
    for place in chunk.places() {
        let height = height(place);
        let top = top_block(place, height);
        for (y, cell) in (BOTTOM..=height.max(SEA_LEVEL - 1)).zip(chunk.stack_mut(place)) {
            cell.block = match height - y {
                ..0 => Block::Water,
                1..=3 if top == Block::Grass => Block::Dirt,
                0..=3 => top,
                _ => Block::Stone,
            };
        }
    }
    let [first, last] =
        [column * 16 - 2, column * 16 + 17].map(|end| end.div_euclid(IVec2::splat(TREE_SPACING)));
    for plot in (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |z| IVec2::new(x, z))) {
        plant_tree(&mut chunk, plot);
    }
    if (column * 16).distance_squared(HUT.xz()) < 80 * 80 {
        build_hut(&mut chunk);
        build_arch(&mut chunk);
    }
    chunk
}

/// Every offset in a box, both corners included.
fn offsets(low: [i32; 3], high: [i32; 3]) -> impl Iterator<Item = IVec3> {
    let along = move |axis: usize| low[axis]..=high[axis];
    along(0)
        .flat_map(move |x| along(1).flat_map(move |y| along(2).map(move |z| IVec3::new(x, y, z))))
}

fn plant_tree(chunk: &mut Chunk, plot: IVec2) {
    let pick = |seed, count: i32| (random(plot, seed) * count as f32) as i32;
    let place = plot * TREE_SPACING + IVec2::new(pick(6, 4), pick(7, 4));
    let ground = height(place);
    let blocks_view = place.as_vec2().distance(Vec2::new(0.0, 16.0)) < 23.0;
    let density = 0.1 + 0.5 * smooth(place.as_vec2() / 60.0, 8).max(0.0);
    if blocks_view || random(plot, 9) > density || top_block(place, ground) != Block::Grass {
        return;
    }
    let crown = IVec3::new(place.x, ground + 4 + pick(10, 3), place.y);
    for offset in offsets([-2, -1, -2], [2, 2, 2]) {
        let (reach, radius) = (offset.xz().abs(), if offset.y > 0 { 1 } else { 2 });
        let is_trimmed = reach.min_element() == radius
            && (offset.y == 2 || random((crown + offset).xz(), offset.y as u32) < 0.5);
        if reach.max_element() <= radius && !is_trimmed {
            chunk.place(crown + offset, Block::Leaves);
        }
    }
    (ground + 1..=crown.y).for_each(|y| chunk.place(crown.with_y(y), Block::Log));
}

fn build_hut(chunk: &mut Chunk) {
    for offset in offsets([-4, 0, -4], [4, 8, 4]) {
        let (reach, y) = (offset.xz().abs(), offset.y);
        let is_door = offset.x == 0 && offset.z < 0 && y <= 2;
        let is_window = y == 2 && (reach.x == 2 || reach.y == 0);
        let block = match reach.max_element() {
            _ if y == 8 - reach.x => Block::Log,
            4 => continue,
            _ if y > 8 - reach.x => continue,
            _ if y == 0 => Block::Planks,
            3 if reach.x == reach.y => Block::Log,
            3 if !is_door && !is_window => Block::Planks,
            _ => Block::Air,
        };
        chunk.place(HUT + offset, block);
    }
    for offset in [[2, 1, 2], [-2, 1, -2], [2, 1, -4], [-2, 1, -4], [7, 1, -1], [-1, 1, -9]] {
        chunk.place(HUT + IVec3::from(offset), Block::Torch);
    }
}

/// An overhang, for daylight to creep under.
fn build_arch(chunk: &mut Chunk) {
    for offset in offsets([-14, -8, -4], [14, 18, 4]) {
        let at = ARCH + offset;
        // Below its middle, the ring goes straight down as two legs.
        let ring = Vec2::new(offset.x as f32, offset.y.max(0) as f32 / 1.25).length() - 9.0;
        let roughness = smooth(offset.xy().as_vec2() / 3.0 + offset.z as f32 * 0.3, 11);
        if Vec2::new(ring, offset.z as f32 * 0.8).length() < 2.6 + 0.8 * roughness {
            chunk.place(at, Block::Stone);
        }
    }
}
