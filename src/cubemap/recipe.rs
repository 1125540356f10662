//! How a sky's pictures become a cube, once that is settled. All frames of an animation follow one.

use std::mem;

use glam::{UVec2, uvec2};
use image::DynamicImage;
use image::metadata::Orientation;
use rayon::prelude::*;

use super::grid::Area;
use super::placement::Arrangement;
use super::{Cubemap, Face, Options, canvas, dome, ground, panorama, pixels, tone};

#[derive(Clone, Debug)]
pub struct Recipe {
    /// What the light of HDR pictures is multiplied by.
    pub gain: f32,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub enum Form {
    Projected(Projection),
    Sheet(Vec<Cell>, Assembly),
    Faces(Assembly),
}

impl Recipe {
    /// `images` have the number and the sizes of those that it was worked out from.
    pub fn follow(&self, mut images: Vec<DynamicImage>, size: u32, options: &Options) -> Cubemap {
        tone::develop(&mut images, self.gain);
        match &self.form {
            Form::Projected(projection) => projection.to_cube(images.remove(0), size, options),
            Form::Sheet(cells, assembly) => {
                let faces = cells.par_iter().map(|cell| cell.cut_from(&images[0])).collect();
                assembly.to_cube(faces, size, options)
            }
            Form::Faces(assembly) => assembly.to_cube(images, size, options),
        }
    }
}

/// A way in which one picture shows a round sky.
#[derive(Clone, Copy, Debug)]
pub enum Projection {
    Panorama,
    HalfPanorama,
    /// A dome, in the circle that fills this area.
    Fisheye(Area),
}

impl Projection {
    pub fn to_cube(self, mut image: DynamicImage, size: u32, options: &Options) -> Cubemap {
        if let Self::Fisheye(circle) = self {
            image = dome::unwrap_fisheye(&image, circle, size, options.nearest);
        }
        if options.upside_down == Some(true) {
            image.apply_orientation(Orientation::FlipVertical);
        }
        if !matches!(self, Self::Panorama) {
            image = dome::with_ground(image, size, options.nearest);
        }
        panorama::to_cube(image, size, options.nearest)
    }
}

/// Where a face lies on a sheet.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub area: Area,
    /// The rows of background to paint over at each side.
    pub line_depths: [u32; 4],
}

impl Cell {
    fn cut_from(self, sheet: &DynamicImage) -> DynamicImage {
        let mut face = pixels::crop(sheet, self.area);
        canvas::cover_lines(&mut face, self.line_depths);
        face
    }
}

/// How five or six pictures go on the cube.
#[derive(Clone, Copy, Debug)]
pub struct Assembly {
    pub arrangement: Arrangement,
    /// Whether the sides show only what is above the horizon.
    pub ends_at_horizon: bool,
}

impl Assembly {
    /// The size of the picture on `face`, on a cube of `size` texels.
    pub fn picture_size(self, face: usize, size: u32) -> UVec2 {
        match face {
            0..4 if self.ends_at_horizon => uvec2(size, size.div_ceil(2)),
            _ => UVec2::splat(size),
        }
    }

    pub fn to_cube(self, mut images: Vec<DynamicImage>, size: u32, options: &Options) -> Cubemap {
        let placements = &self.arrangement[..images.len()];
        let mut faces: Vec<_> =
            placements.iter().map(|placement| mem::take(&mut images[placement.image])).collect();
        faces.par_iter_mut().enumerate().for_each(|(face, image)| {
            let UVec2 { x: width, y: height } = self.picture_size(face, size);
            pixels::resize(image, width, height, options.nearest);
            placements[face].apply(image);
        });
        if self.ends_at_horizon {
            let (sides, caps) = faces.split_at_mut(4);
            ground::extend_sides(sides, caps.get(1));
        }
        if faces.len() < Face::ALL.len() {
            faces.push(ground::bottom_under(&faces[..4]));
        }
        Cubemap::new(Face::ALL.map(|face| mem::take(&mut faces[face as usize])))
    }
}
