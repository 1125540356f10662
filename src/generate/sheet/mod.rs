//! One picture that holds all of a dimension's faces.

mod layout;
mod png;

use std::sync::atomic::{AtomicU32, Ordering};

use glam::UVec2;
use image::RgbaImage;

pub use layout::{Room, Shape};
pub use png::Compression;

use super::Progress;
use super::glsl::float;
use crate::cubemap::{Cubemap, Face, RimmedFace};
use crate::game::sky::MAX_SIDE;
use crate::{Diagnostic, Result};
use layout::{Layout, Shelf};

/// The colour of the texel beside the sun's picture, by which the shaders know the sheet.
pub const MARK_COLOR: [u8; 4] = [40, 230, 140, 255];

/// Where the sun's picture and the mark are on a sheet.
#[derive(Clone, Copy, Default)]
pub struct SunPlace {
    pub corner: UVec2,
    pub size: UVec2,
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

/// Where one cube's faces are: its shelf, its first face there, and each face's place from that.
struct Placement {
    shelf: usize,
    first_face: usize,
    slots: [usize; 6],
}

pub struct Sheet<'a> {
    pub layout: Layout,
    /// The faces on each shelf.
    faces: Vec<Vec<RimmedFace<'a>>>,
    placements: Vec<Placement>,
    sun: Option<&'a RgbaImage>,
    channels: usize,
}

impl<'a> Sheet<'a> {
    pub fn arrange(cubes: &'a [Cubemap], sun: Option<&'a RgbaImage>, room: &Room) -> Result<Self> {
        let shapes: Vec<_> = cubes.iter().map(Shape::of).collect();
        let layout = room.best_plan(&shapes).ok_or_else(too_large)?;
        let mut faces = vec![Vec::new(); layout.shelves.len()];
        let placements = cubes.iter().map(|cube| {
            let shelf = layout.shelves.partition_point(|shelf| shelf.face_size < cube.size());
            let (distinct, slots) = distinct_faces(cube);
            let first_face = faces[shelf].len();
            faces[shelf].extend(distinct);
            Placement { shelf, first_face, slots }
        });
        let placements = placements.collect();
        let has_alpha = cubes.iter().any(Cubemap::has_alpha) || sun.is_some_and(is_see_through);
        Ok(Self { layout, faces, placements, sun, channels: 3 + usize::from(has_alpha) })
    }

    /// For each cube, the values of the shaders' `SwCube`.
    pub fn cubes(&self) -> impl Iterator<Item = String> {
        self.placements.iter().map(|placement| {
            let shelf = &self.layout.shelves[placement.shelf];
            let slots: String = placement.slots.iter().rev().map(usize::to_string).collect();
            let first_tile = placement.first_face as u32 * shelf.tiles_across.pow(2);
            let tiling =
                [shelf.tiles_across, shelf.tile_step(), first_tile, shelf.columns, shelf.top];
            let tiling = tiling.map(|value| float(value as f32)).join(", ");
            format!("{}, 0{slots}, {tiling}", float(shelf.face_size as f32))
        })
    }

    pub fn sun_place(&self) -> SunPlace {
        let corner = UVec2::new(0, self.layout.sun_top);
        let size = self.sun.map_or(UVec2::ZERO, |sun| sun.dimensions().into());
        SunPlace { corner, size, mark: corner.with_x(size.x) }
    }

    pub fn encode(&self, compression: Compression, progress: Progress) -> Vec<u8> {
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
        if let (Some(sun), Some(sun_y)) = (self.sun, y.checked_sub(self.layout.sun_top)) {
            copy_picture_row(sun, sun_y, self.channels, row);
            let mark = self.sun_place().mark;
            if y == mark.y {
                row[mark.x as usize * self.channels..][..self.channels]
                    .copy_from_slice(&MARK_COLOR[..self.channels]);
            }
        } else {
            let shelf = self.layout.shelves.partition_point(|shelf| shelf.top <= y) - 1;
            self.draw_shelf_row(&self.layout.shelves[shelf], &self.faces[shelf], y, row);
        }
    }

    fn draw_shelf_row(&self, shelf: &Shelf, faces: &[RimmedFace], y: u32, row: &mut [u8]) {
        let (tile_row, tile_y) =
            ((y - shelf.top) / shelf.tile_size(), (y - shelf.top) % shelf.tile_size());
        let tiles = (tile_row * shelf.columns..shelf.tiles()).take(shelf.columns as usize);
        let across = shelf.tiles_across;
        for (tile, span) in tiles.zip(row.chunks_mut(shelf.tile_size() as usize * self.channels)) {
            let on_face = UVec2::new(tile % across, tile / across % across) * shelf.tile_step();
            let start = (on_face + UVec2::new(0, tile_y)).as_ivec2() - 1;
            faces[(tile / across.pow(2)) as usize].copy_row(start, self.channels, span);
        }
    }
}

pub fn too_large() -> Diagnostic {
    Diagnostic::error(format!("the pictures do not fit an atlas of {MAX_SIDE}×{MAX_SIDE}"))
        .hint("choose a smaller face size, or leave it out to have them scaled to fit")
}

/// A small picture as a PNG.
pub fn encode_picture(picture: &RgbaImage, compression: Compression) -> Vec<u8> {
    let channels = 3 + usize::from(is_see_through(picture));
    let draw_row = |y, row: &mut [u8]| copy_picture_row(picture, y, channels, row);
    png::encode(picture.dimensions().into(), channels, compression, draw_row)
}

fn is_see_through(picture: &RgbaImage) -> bool {
    picture.pixels().any(|texel| texel[3] < u8::MAX)
}

fn copy_picture_row(picture: &RgbaImage, y: u32, channels: usize, row: &mut [u8]) {
    for (x, texel) in (0..picture.width()).zip(row.chunks_mut(channels)) {
        texel.copy_from_slice(&picture[(x, y)].0[..channels]);
    }
}
