//! One picture that holds all of a dimension's faces.

mod layout;
mod png;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use glam::UVec2;
use image::RgbaImage;

pub use layout::{COMMON_ATLAS, LARGEST_ATLAS, Reel, Room, Shape};
pub use png::Compression;

use super::{Layer, Progress};
use crate::cubemap::{Cubemap, Face, Frames, RimmedFace};
use crate::game::sky::MAX_SIDE;
use crate::{Diagnostic, Result};
use layout::Layout;

/// The colour of the texel beside the sun's picture, by which the shaders know the sheet.
pub const MARK_COLOR: [u8; 4] = [40, 230, 140, 255];

/// Where the sun's picture and the mark are on a sheet.
#[derive(Clone, Copy, Default)]
pub struct SunPlace {
    pub corner: UVec2,
    pub mark: UVec2,
}

/// A cube's different faces, and which of them each of the six is. Star layers are mostly blank.
fn distinct_faces(cube: &Cubemap) -> (Vec<RimmedFace<'_>>, [usize; 6]) {
    let mut distinct: Vec<RimmedFace> = Vec::new();
    let slots = Face::ALL.map(|face| {
        let face = RimmedFace { cube, face };
        distinct.iter().position(|known| known.looks_like(&face)).unwrap_or_else(|| {
            distinct.push(face);
            distinct.len() - 1
        })
    });
    (distinct, slots)
}

impl Shape {
    pub fn of(cube: &Cubemap) -> Self {
        Self { face_size: cube.size(), faces: distinct_faces(cube).0.len() as u32 }
    }
}

/// Where a layer's tiles are on a sheet. Tile `n` lies in column `n % columns` and row
/// `n / columns` of the rows that start at `top`.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub face_size: u32,
    pub tiles_across: u32,
    pub tile_step: u32,
    pub columns: u32,
    pub top: u32,
    pub tiles: Tiles,
}

/// Which tile shows each part of each face.
#[derive(Clone, Copy, Debug)]
pub enum Tiles {
    /// They go by slot, then row, then column. Equal faces share a slot.
    InOrder { first_tile: u32, slots: [usize; 6] },
    /// The texels of a table hold their numbers, as red + 256 green + 65536 blue. Its entries go
    /// by frame, then face, then row, then column, and fill whole rows of the sheet from the
    /// layout's `table_top`.
    ByTable { table_start: u32 },
}

/// All that a sheet shows.
#[derive(Clone, Debug, PartialEq)]
struct Contents {
    /// An entry for each of the dome's pictures, with none for those that no still layer shows.
    stills: Vec<Option<Cubemap>>,
    animations: Vec<Frames>,
    sun: Option<RgbaImage>,
}

impl Contents {
    fn of(layers: &[Layer], pictures: &[Cubemap], sun: Option<RgbaImage>) -> Self {
        let mut stills = vec![None; pictures.len()];
        let mut animations = Vec::new();
        for layer in layers {
            match &layer.animation {
                None => stills[layer.picture] = Some(pictures[layer.picture].clone()),
                Some(animation) if animations.contains(&animation.frames) => {}
                Some(animation) => animations.push(animation.frames.clone()),
            }
        }
        Self { stills, animations, sun }
    }

    fn has_alpha(&self) -> bool {
        self.stills.iter().flatten().any(Cubemap::has_alpha)
            || self.animations.iter().any(Frames::has_alpha)
            || self.sun.as_ref().is_some_and(is_see_through)
    }
}

/// Keeps a sheet's PNG from one build to the next. Clones keep the same one.
#[derive(Clone, Debug, Default)]
pub struct LastSheet(Arc<Mutex<Option<Encoded>>>);

#[derive(Debug)]
struct Encoded {
    contents: Contents,
    layout: Layout,
    compression: Compression,
    png: Vec<u8>,
}

pub struct Sheet<'a> {
    pub layout: Layout,
    contents: Contents,
    /// The faces on each shelf of still pictures.
    faces: Vec<Vec<RimmedFace<'a>>>,
    /// For each of the dome's pictures that is on the sheet.
    places: BTreeMap<usize, Place>,
    /// The tables of all the animations, one after the other.
    table: Vec<u32>,
    channels: usize,
    last: Option<&'a LastSheet>,
}

impl<'a> Sheet<'a> {
    pub fn arrange(
        layers: &[Layer],
        pictures: &'a [Cubemap],
        sun: Option<RgbaImage>,
        room: &Room,
        last: Option<&'a LastSheet>,
    ) -> Result<Self> {
        let contents = Contents::of(layers, pictures, sun);
        let shapes: Vec<_> = contents.stills.iter().flatten().map(Shape::of).collect();
        let room = room.with_reels(contents.animations.iter().map(Reel::of));
        let layout = room.best_plan(&shapes).ok_or_else(too_large)?;

        let shelves = &layout.shelves[..layout.shelves.len() - contents.animations.len()];
        let mut faces = vec![Vec::new(); shelves.len()];
        let mut places = BTreeMap::new();
        for (picture, cube) in pictures.iter().enumerate() {
            if contents.stills[picture].is_none() {
                continue;
            }
            let index = shelves.partition_point(|shelf| shelf.face_size < cube.size());
            let shelf = &shelves[index];
            let (distinct, slots) = distinct_faces(cube);
            let first_tile = faces[index].len() as u32 * shelf.tiles_across.pow(2);
            faces[index].extend(distinct);
            let place = Place {
                face_size: shelf.face_size,
                tiles_across: shelf.tiles_across,
                tile_step: shelf.tile_step(),
                columns: shelf.columns,
                top: shelf.top,
                tiles: Tiles::InOrder { first_tile, slots },
            };
            places.insert(picture, place);
        }
        let table = contents.animations.iter().flat_map(Frames::table).copied().collect();
        let channels = 3 + usize::from(contents.has_alpha());
        Ok(Self { layout, contents, faces, places, table, channels, last })
    }

    /// `layer` is one of those that the sheet was arranged for.
    pub fn place_of(&self, layer: &Layer) -> Place {
        let Some(animation) = &layer.animation else { return self.places[&layer.picture] };
        let animations = self.contents.animations.iter();
        let earlier = animations.take_while(|&frames| *frames != animation.frames);
        let shelf = &self.layout.shelves[self.faces.len() + earlier.clone().count()];
        let table_start = earlier.map(|frames| frames.table().len() as u32).sum();
        let tiling = animation.frames.tiling();
        Place {
            face_size: tiling.face_size,
            tiles_across: tiling.tiles_across,
            tile_step: tiling.step,
            columns: shelf.columns,
            top: shelf.top,
            tiles: Tiles::ByTable { table_start },
        }
    }

    pub fn sun_place(&self) -> SunPlace {
        let corner = UVec2::new(0, self.layout.sun_top);
        let width = self.contents.sun.as_ref().map_or(0, RgbaImage::width);
        SunPlace { corner, mark: corner.with_x(width) }
    }

    pub fn encode(&self, compression: Compression, progress: Progress) -> Vec<u8> {
        let Some(LastSheet(last)) = self.last else { return self.compress(compression, progress) };
        let lock = || last.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = lock().take().filter(|kept| {
            kept.compression == compression
                && kept.layout == self.layout
                && kept.contents == self.contents
        });
        let png = kept.map_or_else(|| self.compress(compression, progress), |kept| kept.png);
        let (contents, layout) = (self.contents.clone(), self.layout.clone());
        *lock() = Some(Encoded { contents, layout, compression, png: png.clone() });
        png
    }

    /// The PNG without its texels, which is all that a check reads of a picture in memory.
    pub fn header(&self) -> Vec<u8> {
        png::header(self.layout.size, self.channels)
    }

    fn compress(&self, compression: Compression, progress: Progress) -> Vec<u8> {
        let rows_done = AtomicU32::new(0);
        png::encode(self.layout.size, self.channels, compression, |y, row| {
            self.draw_row(y, row);
            let done = rows_done.fetch_add(1, Ordering::Relaxed);
            if done.is_multiple_of(64) {
                progress("compressing", done as f32 / self.layout.size.y as f32);
            }
        })
    }

    fn draw_row(&self, y: u32, row: &mut [u8]) {
        row.fill(0);
        if let Some(sun_y) = y.checked_sub(self.layout.sun_top) {
            return self.draw_sun_row(sun_y, row);
        }
        if let Some(table_y) = y.checked_sub(self.layout.table_top) {
            let entries = &self.table[(table_y * self.layout.size.x) as usize..];
            let colors = entries.iter().map(|tile| (tile | 0xFF00_0000).to_le_bytes());
            return copy_texels(colors, self.channels, row);
        }
        let index = self.layout.shelves.partition_point(|shelf| shelf.top <= y) - 1;
        let shelf = &self.layout.shelves[index];
        let (tile_row, tile_y) =
            ((y - shelf.top) / shelf.tile_size(), (y - shelf.top) % shelf.tile_size());
        let tiles = (tile_row * shelf.columns..shelf.tiles()).take(shelf.columns as usize);
        for (tile, span) in tiles.zip(row.chunks_mut(shelf.tile_size() as usize * self.channels)) {
            if let Some(faces) = self.faces.get(index) {
                let across = shelf.tiles_across;
                let corner = UVec2::new(tile % across, tile / across % across) * shelf.tile_step();
                let start = (corner + UVec2::new(0, tile_y)).as_ivec2() - 1;
                faces[(tile / across.pow(2)) as usize].copy_row(start, self.channels, span);
            } else {
                let frames = &self.contents.animations[index - self.faces.len()];
                let texels = frames.tile_row(tile as usize, tile_y);
                copy_texels(texels.iter().copied(), self.channels, span);
            }
        }
    }

    fn draw_sun_row(&self, y: u32, row: &mut [u8]) {
        let Some(sun) = &self.contents.sun else { return };
        let mark = (y == 0).then_some(MARK_COLOR);
        copy_texels(picture_row(sun, y).chain(mark), self.channels, row);
    }
}

pub fn too_large() -> Diagnostic {
    Diagnostic::error(format!("the pictures do not fit an atlas of {MAX_SIDE}×{MAX_SIDE}"))
        .hint("choose a smaller face size, or leave it out to have them scaled to fit")
}

/// A small picture as a PNG.
pub fn encode_picture(picture: &RgbaImage, compression: Compression) -> Vec<u8> {
    let channels = 3 + usize::from(is_see_through(picture));
    let draw_row = |y, row: &mut [u8]| copy_texels(picture_row(picture, y), channels, row);
    png::encode(picture.dimensions().into(), channels, compression, draw_row)
}

fn is_see_through(picture: &RgbaImage) -> bool {
    picture.pixels().any(|texel| texel[3] < u8::MAX)
}

fn picture_row(picture: &RgbaImage, y: u32) -> impl Iterator<Item = [u8; 4]> {
    (0..picture.width()).map(move |x| picture[(x, y)].0)
}

fn copy_texels(texels: impl Iterator<Item = [u8; 4]>, channels: usize, row: &mut [u8]) {
    for (texel, place) in texels.zip(row.chunks_mut(channels)) {
        place.copy_from_slice(&texel[..channels]);
    }
}
