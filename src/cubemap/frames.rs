//! The frames of an animated sky, with all that does not change between them stored once.
//!
//! Each face is cut into tiles, and a table tells which tile each frame shows in each place.

use std::collections::HashMap;
use std::fmt::{self, Debug};
use std::sync::Arc;

use foldhash::fast::RandomState;
use glam::{UVec2, uvec2};
use image::RgbaImage;
use rayon::prelude::*;

use super::{Cubemap, Face, RimmedFace};

/// The most frames in one animation: over a minute at 30 a second.
pub const MAX_FRAMES: usize = 2048;

/// Smaller tiles share more, but their overlap and their table take more room.
const USUAL_STEP: u32 = 32;
const MOST_TILES_ACROSS: u32 = 32;
/// Few enough that a shader counts them exactly in floating point.
const MOST_ENTRIES: u32 = 1 << 21;
const CHANNELS: usize = 4;

/// Rows of RGBA texels.
type Tile = Arc<[u8]>;

/// How a face and its rim are cut into square tiles that overlap by one texel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiling {
    pub face_size: u32,
    pub tiles_across: u32,
    /// Texels from one tile to the next.
    pub step: u32,
}

impl Tiling {
    pub fn new(face_size: u32, frames: usize) -> Self {
        let most_across = (MOST_ENTRIES / 6 / frames.max(1) as u32).isqrt();
        let across = (face_size + 1).div_ceil(USUAL_STEP).min(MOST_TILES_ACROSS).min(most_across);
        let step = (face_size + 1).div_ceil(across.max(1));
        Self { face_size, tiles_across: (face_size + 1).div_ceil(step), step }
    }

    pub fn tile_size(self) -> u32 {
        self.step + 1
    }

    pub fn tiles_in_frame(self) -> usize {
        Face::ALL.len() * self.tiles_across.pow(2) as usize
    }

    /// The room on a sheet that so many `tiles` take, with a table of so many `entries`.
    pub fn texels(self, tiles: usize, entries: usize) -> u64 {
        tiles as u64 * u64::from(self.tile_size().pow(2)) + entries as u64
    }

    fn row_bytes(self) -> usize {
        self.tile_size() as usize * CHANNELS
    }

    /// The tile at `index` among those of `cube`, which go by face, then row, then column.
    fn cut(self, cube: &Cubemap, index: u32) -> Tile {
        let across = self.tiles_across;
        let face = RimmedFace { cube, face: Face::ALL[(index / across.pow(2)) as usize] };
        let corner = uvec2(index % across, index / across % across) * self.step;
        let mut tile = vec![0; self.row_bytes() * self.tile_size() as usize];
        for (y, row) in (0..).zip(tile.chunks_mut(self.row_bytes())) {
            face.copy_row((corner + uvec2(0, y)).as_ivec2() - 1, CHANNELS, row);
        }
        tile.into()
    }
}

/// Frames of one size. Cloning copies no texels.
#[derive(Clone, PartialEq, Eq)]
pub struct Frames {
    tiling: Tiling,
    tiles: Arc<Vec<Tile>>,
    table: Arc<Vec<u32>>,
    has_alpha: bool,
}

impl Frames {
    /// All of `cubes`, at the size of the first.
    pub fn of(cubes: &[Cubemap]) -> Self {
        let size = cubes.first().map_or(1, Cubemap::size);
        let mut recorder = Recorder::new(Tiling::new(size, cubes.len()));
        for cube in cubes {
            recorder.add(&cube.clone().resized(size, false));
        }
        recorder.finish()
    }

    /// The frames that `change` makes of these. It has to give them the size `size`.
    pub(crate) fn map(&self, size: u32, change: impl Fn(&Cubemap) -> Cubemap) -> Self {
        let mut recorder = Recorder::new(Tiling::new(size, self.len()));
        for index in 0..self.len() {
            recorder.add(&change(&self.frame(index)));
        }
        recorder.finish()
    }

    pub fn len(&self) -> usize {
        self.table.len() / self.tiling.tiles_in_frame()
    }

    pub fn is_empty(&self) -> bool {
        self.table.is_empty()
    }

    /// Texels along a face's side.
    pub fn size(&self) -> u32 {
        self.tiling.face_size
    }

    /// Whether any frame has a texel that is see-through.
    pub fn has_alpha(&self) -> bool {
        self.has_alpha
    }

    /// Puts one frame together again. `index` is less than [`Self::len`].
    pub fn frame(&self, index: usize) -> Cubemap {
        let Tiling { face_size, tiles_across, step } = self.tiling;
        Cubemap::new(Face::ALL.map(|face| {
            let first = (index * Face::ALL.len() + face as usize) * tiles_across.pow(2) as usize;
            let texel = |x, y| {
                let past_rim = uvec2(x, y) + 1;
                let (place, UVec2 { x, y }) = (past_rim / step, past_rim % step);
                let tile = self.table[first + (place.y * tiles_across + place.x) as usize];
                self.tile_row(tile as usize, y)[x as usize].into()
            };
            RgbaImage::from_par_fn(face_size, face_size, texel).into()
        }))
    }

    pub(crate) fn tiling(&self) -> Tiling {
        self.tiling
    }

    /// How many tiles differ.
    pub(crate) fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    pub(crate) fn tile_row(&self, tile: usize, y: u32) -> &[[u8; CHANNELS]] {
        let row_bytes = self.tiling.row_bytes();
        self.tiles[tile][y as usize * row_bytes..][..row_bytes].as_chunks().0
    }

    /// The tile in each place, by frame, then face, then row, then column.
    pub(crate) fn table(&self) -> &[u32] {
        &self.table
    }

    /// The room that its tiles and its table take on a sheet.
    pub(crate) fn texels(&self) -> u64 {
        self.tiling.texels(self.tiles.len(), self.table.len())
    }
}

impl Debug for Frames {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} frames of {} px", self.len(), self.size())
    }
}

/// Takes frames one at a time, so that they are never all in memory whole.
pub(super) struct Recorder {
    tiling: Tiling,
    tiles: Vec<Tile>,
    numbers: HashMap<Tile, u32, RandomState>,
    table: Vec<u32>,
    has_alpha: bool,
}

impl Recorder {
    pub fn new(tiling: Tiling) -> Self {
        let (tiles, numbers, table) = Default::default();
        Self { tiling, tiles, numbers, table, has_alpha: false }
    }

    /// `frame` has the size of the tiling.
    pub fn add(&mut self, frame: &Cubemap) {
        self.has_alpha |= frame.has_alpha();
        let places = (0..self.tiling.tiles_in_frame() as u32).into_par_iter();
        let tiles: Vec<_> = places.map(|place| self.tiling.cut(frame, place)).collect();
        for tile in tiles {
            let number = self.numbers.entry(tile).or_insert_with_key(|tile| {
                self.tiles.push(tile.clone());
                self.tiles.len() as u32 - 1
            });
            self.table.push(*number);
        }
    }

    /// The room that the frames so far take on a sheet.
    pub fn texels(&self) -> u64 {
        self.tiling.texels(self.tiles.len(), self.table.len())
    }

    pub fn finish(self) -> Frames {
        let Self { tiling, tiles, table, has_alpha, .. } = self;
        Frames { tiling, tiles: Arc::new(tiles), table: Arc::new(table), has_alpha }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    fn sky_with_dot(size: u32, dot: Vec3) -> Cubemap {
        Cubemap::from_fn(size, |direction| {
            let [red, green, blue] = (direction * 127.0 + 128.0).as_u8vec3().to_array();
            [red, green, blue, if direction.distance(dot) < 0.05 { 9 } else { 255 }]
        })
    }

    #[test]
    fn frames_of_any_size_come_back_as_they_went_in() {
        for size in [1, 2, 31, 32, 33, 95] {
            let cubes = [Vec3::ZERO, Vec3::X, Vec3::Y].map(|dot| sky_with_dot(size, dot));
            let frames = Frames::of(&cubes);
            assert_eq!(frames.len(), 3);
            assert!((0..3).all(|index| frames.frame(index) == cubes[index]), "{size}");
        }
    }

    #[test]
    fn only_the_tiles_that_change_are_stored_again() {
        let [plain, dotted] = [Vec3::ZERO, Vec3::X].map(|dot| sky_with_dot(150, dot));
        let frames = Frames::of(&[plain.clone(), dotted.clone(), plain, dotted]);
        assert_eq!(frames.tile_count(), frames.tiling().tiles_in_frame() + 1);
        assert!(frames.has_alpha());
    }
}
