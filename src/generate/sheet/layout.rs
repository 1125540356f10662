//! Where faces go on a sheet, so that the game's atlas comes out as small as it can.
//!
//! The game pads each sprite and rounds the atlas up to powers of two, so faces of 1024 or 2048 side
//! by side always spill over. Cut into tiles, they flow into whatever shape is left.

use std::collections::BTreeMap;

use glam::UVec2;

use crate::cubemap::Frames;
use crate::game::sky::{COMMON_MAX_SIDE, MAX_SIDE, day, stitch, vanilla_sprites};

const PADDINGS: [u32; 3] = [1, 2, 4];
const MOST_PADDING: u32 = 2 * PADDINGS[2];
const MOST_TILES_ACROSS: u32 = 12;

/// The texels of the largest atlas that every graphics card can hold.
pub const COMMON_ATLAS: u64 = (COMMON_MAX_SIDE as u64).pow(2);
/// The texels of the largest atlas that the game makes.
pub const LARGEST_ATLAS: u64 = (MAX_SIDE as u64).pow(2);

/// The room that a picture needs: how many of its faces differ, and their size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub face_size: u32,
    pub faces: u32,
}

/// The room that an animation needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reel {
    /// Its tiles lie on a shelf as small faces would, but are never cut.
    tiles: Shape,
    table_entries: u32,
}

impl Reel {
    pub fn of(frames: &Frames) -> Self {
        let tiles =
            Shape { face_size: frames.tiling().step - 1, faces: frames.tile_count() as u32 };
        Self { tiles, table_entries: frames.table().len() as u32 }
    }

    /// Stands for animations of so many texels, which have not been read yet.
    pub fn reserving(texels: u64) -> Self {
        let faces = texels.div_ceil(32 * 32).max(1) as u32;
        Self { tiles: Shape { face_size: 30, faces }, table_entries: 0 }
    }
}

/// Rows of tiles that hold all the faces of one size, or one animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shelf {
    pub face_size: u32,
    pub faces: u32,
    pub tiles_across: u32,
    pub columns: u32,
    pub top: u32,
}

impl Shelf {
    /// Texels from one tile to the next on a face. Filtering starts from any of `face_size + 1`.
    pub fn tile_step(&self) -> u32 {
        (self.face_size + 1).div_ceil(self.tiles_across)
    }

    pub fn tile_size(&self) -> u32 {
        self.tile_step() + 1
    }

    pub fn tiles(&self) -> u32 {
        self.faces * self.tiles_across.pow(2)
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.columns, self.tiles().div_ceil(self.columns)) * self.tile_size()
    }

    /// The lowest shelf for `shape` within `width`, made no wider than its rows need.
    fn lowest(shape: Shape, width: u32, most_tiles_across: u32, top: u32) -> Option<Self> {
        let shelves = (1..=most_tiles_across).filter_map(|tiles_across| {
            let Shape { face_size, faces } = shape;
            let shelf = Self { face_size, faces, tiles_across, columns: 1, top };
            let most_columns = Some(width / shelf.tile_size()).filter(|&columns| columns > 0)?;
            let rows = shelf.tiles().div_ceil(most_columns);
            Some(Self { columns: shelf.tiles().div_ceil(rows), ..shelf })
        });
        shelves.min_by_key(|shelf| shelf.size().y)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// One for each size of still faces, the smallest first, and then one for each animation.
    pub shelves: Vec<Shelf>,
    /// The animations' tables lie below the shelves, one after the other in whole rows of the sheet.
    pub table_top: u32,
    /// The sun's picture lies below all else.
    pub sun_top: u32,
    pub size: UVec2,
    pub atlas: UVec2,
}

/// What shares the sheet and the atlas with the faces.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Room {
    sun: UVec2,
    sprites: Vec<(String, UVec2)>,
    reels: Vec<Reel>,
}

impl Room {
    pub fn new(sun: UVec2, moon: Option<[UVec2; 8]>) -> Self {
        let mut sprites = vanilla_sprites();
        sprites.retain(|(id, _)| !id.ends_with("sun"));
        for (phase, size) in day::MOON_PHASES.iter().zip(moon.iter().flatten()) {
            let sprite = sprites.iter_mut().filter(|(id, _)| id.ends_with(phase));
            sprite.for_each(|sprite| sprite.1 = *size);
        }
        // The sheet's mark lies beside the sun.
        Self { sun: sun + UVec2::X, sprites, reels: Vec::new() }
    }

    /// The room that animations leave.
    pub fn with_reels(&self, reels: impl IntoIterator<Item = Reel>) -> Self {
        Self { reels: reels.into_iter().collect(), ..self.clone() }
    }

    /// The layout with the smallest atlas and, among those, the fewest cuts. The atlas has no more
    /// than `max_texels`.
    pub fn plan(&self, shapes: &[Shape], max_texels: u64) -> Option<Layout> {
        let mut faces_by_size = BTreeMap::new();
        for shape in shapes {
            *faces_by_size.entry(shape.face_size).or_default() += shape.faces;
        }
        let groups: Vec<_> = faces_by_size
            .into_iter()
            .map(|(face_size, faces)| Shape { face_size, faces })
            .collect();

        let max_side = if max_texels > COMMON_ATLAS { MAX_SIDE } else { COMMON_MAX_SIDE };
        let sides = || (7..=max_side.ilog2()).map(|power| 1 << power);
        let mut atlases: Vec<_> =
            sides().flat_map(|x| sides().map(move |y| UVec2::new(x, y))).collect();
        // The squarest of equals asks the least of a GPU.
        atlases.sort_by_key(|atlas| (atlas.element_product(), atlas.max_element(), atlas.y));
        let texels: u64 = groups
            .iter()
            .map(|shape| u64::from(shape.face_size).pow(2) * u64::from(shape.faces))
            .sum();
        let tallest_sprite =
            self.sprites.iter().map(|(_, size)| size.max_element() + MOST_PADDING).max();
        let margins = [MOST_PADDING, MOST_PADDING + tallest_sprite.unwrap_or(0)];

        atlases.retain(|atlas| (texels + 1..=max_texels).contains(&atlas.element_product().into()));
        for atlas in atlases {
            for cuts in 1..=MOST_TILES_ACROSS {
                for margin in margins {
                    let layout = self.stack(&groups, atlas, atlas.x.saturating_sub(margin), cuts);
                    if let Some(layout) = layout.filter(|layout| self.stitches(layout)) {
                        return Some(layout);
                    }
                }
            }
        }
        None
    }

    /// The largest size to which faces may be held so that all `shapes` fit in `max_texels`.
    pub fn largest_face(&self, shapes: &[Shape], max_texels: u64) -> u32 {
        let fits = |limit: u32| {
            let held = |&shape: &Shape| Shape { face_size: shape.face_size.min(limit), ..shape };
            self.plan(&shapes.iter().map(held).collect::<Vec<_>>(), max_texels).is_some()
        };
        largest_that(fits, COMMON_MAX_SIDE)
    }

    /// About how many texels `shapes` leave for animations in an atlas of `max_texels`.
    pub fn spare_texels(&self, shapes: &[Shape], max_texels: u64) -> u64 {
        let texels = |parts: u32| max_texels / 256 * u64::from(parts);
        let fits = |parts| {
            self.with_reels([Reel::reserving(texels(parts))]).plan(shapes, max_texels).is_some()
        };
        texels(largest_that(fits, 256))
    }

    /// The layout within the default atlas if there is one, or else within the largest.
    pub fn best_plan(&self, shapes: &[Shape]) -> Option<Layout> {
        self.plan(shapes, COMMON_ATLAS).or_else(|| self.plan(shapes, LARGEST_ATLAS))
    }

    fn stack(&self, groups: &[Shape], atlas: UVec2, width: u32, cuts: u32) -> Option<Layout> {
        let mut size = UVec2::ZERO;
        let mut shelves = Vec::new();
        let stills = groups.iter().map(|&shape| (shape, cuts));
        for (shape, cuts) in stills.chain(self.reels.iter().map(|reel| (reel.tiles, 1))) {
            let shelf = Shelf::lowest(shape, width, cuts, size.y)?;
            size = UVec2::new(size.x.max(shelf.size().x), size.y + shelf.size().y);
            shelves.push(shelf);
        }
        let entries: u32 = self.reels.iter().map(|reel| reel.table_entries).sum();
        let sheet_width = size.x.max(self.sun.x).max(entries.min(width)).max(1);
        let table_top = size.y;
        let sun_top = table_top + entries.div_ceil(sheet_width);
        let size = UVec2::new(sheet_width, sun_top + self.sun.y);
        let fits = (size + MOST_PADDING).cmple(atlas).all();
        fits.then_some(Layout { shelves, table_top, sun_top, size, atlas })
    }

    /// Whether the game's stitcher keeps to the layout's atlas, whatever the player's padding.
    fn stitches(&self, layout: &Layout) -> bool {
        let others = self.sprites.iter().map(|(id, size)| (id.as_str(), *size));
        let sprites: Vec<_> = others.chain([("minecraft:sun", layout.size)]).collect();
        PADDINGS.into_iter().all(|padding| {
            stitch(&sprites, padding, MAX_SIDE).is_some_and(|stitched| {
                stitched.size.cmple(layout.atlas).all()
                    && stitched.places.iter().all(Option::is_some)
            })
        })
    }
}

/// The largest number from 2 to `most` that `fits`, or else 1.
fn largest_that(fits: impl Fn(u32) -> bool, most: u32) -> u32 {
    if fits(most) {
        return most;
    }
    let (mut fitting, mut too_large) = (1, most);
    while too_large - fitting > 1 {
        let middle = fitting.midpoint(too_large);
        if fits(middle) {
            fitting = middle;
        } else {
            too_large = middle;
        }
    }
    fitting
}

#[cfg(test)]
mod tests {
    use super::*;

    fn room() -> Room {
        Room::new(UVec2::splat(32), None)
    }

    fn cube(face_size: u32) -> Shape {
        Shape { face_size, faces: 6 }
    }

    #[test]
    fn faces_that_are_powers_of_two_do_not_double_the_atlas() {
        let atlas = |size| room().best_plan(&[cube(size)]).map(|layout| layout.atlas.to_array());
        assert_eq!(
            [512, 1024, 2048].map(atlas),
            [[2048, 1024], [4096, 2048], [8192, 4096]].map(Some)
        );
    }

    #[test]
    fn faces_stay_whole_where_cutting_gains_nothing() {
        assert_eq!(room().best_plan(&[cube(1000)]).unwrap().shelves[0].tiles_across, 1);
    }

    #[test]
    fn the_largest_face_fits_and_one_texel_more_does_not() {
        for count in [1, 2, 30] {
            let largest = room().largest_face(&vec![cube(8192); count], COMMON_ATLAS);
            assert!(room().plan(&vec![cube(largest); count], COMMON_ATLAS).is_some());
            assert!(room().plan(&vec![cube(largest + 1); count], COMMON_ATLAS).is_none());
            assert!(
                6 * count as u32 * largest * largest > 8192 * 8192 / 10 * 9,
                "{largest} wastes room"
            );
        }
    }
}
