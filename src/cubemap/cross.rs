//! Finds a cross on its background: its margins, and the columns of its top and bottom.

use glam::{UVec2, uvec2};
use image::{DynamicImage, GenericImageView};

use super::grid::{Grid, has_shape};
use super::pixels;

pub const HORIZONTAL: UVec2 = uvec2(4, 3);
pub const VERTICAL: UVec2 = uvec2(3, 4);

/// How far a channel may stray from the background's, to allow for JPEG.
const TOLERANCE: f32 = 12.0;

/// An image, and the colour of its unused parts.
pub struct Canvas<'a> {
    image: &'a DynamicImage,
    background: [u8; 4],
}

impl<'a> Canvas<'a> {
    pub fn new(image: &'a DynamicImage) -> Self {
        let (right, bottom) = (image.width() - 1, image.height() - 1);
        let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)];
        let canvases = corners.map(|(x, y)| Self { image, background: image.get_pixel(x, y).0 });
        let blank_corners = |canvas: &Self| {
            corners.iter().filter(|&&(x, y)| !canvas.is_painted(uvec2(x, y))).count()
        };
        canvases.into_iter().max_by_key(blank_corners).expect("there are four corners")
    }

    /// The cross of so many `cells`, if margins surround it.
    pub fn inside_margins(&self, cells: UVec2) -> Option<Grid> {
        let whole = UVec2::from(self.image.dimensions());
        // The threshold passes over a caption or a speck in the margin.
        let column = |x: &u32| self.coverage(uvec2(*x, 0), uvec2(1, whole.y)) > 0.05;
        let row = |y: &u32| self.coverage(uvec2(0, *y), uvec2(whole.x, 1)) > 0.05;
        let corner = uvec2((0..whole.x).find(column)?, (0..whole.y).find(row)?);
        let size = uvec2((0..whole.x).rfind(column)?, (0..whole.y).rfind(row)?) + 1 - corner;
        if size == whole || size.cmplt(cells).any() || !has_shape(size, cells) {
            return None;
        }
        // Stars on black stop short of the border too, but do not fill the arms.
        let grid = Grid { corner, size, cells };
        let filled = |cell| self.cell_coverage(&grid, cell) > 0.6;
        let used = (0..12).filter(|at| filled(uvec2(at % cells.x, at / cells.x))).count();
        (used == 6 && (0..cells.x).all(|x| filled(uvec2(x, 1)))).then_some(grid)
    }

    /// The column that holds a face in `row` of a horizontal cross, or else the `usual` one.
    pub fn cap_column(&self, grid: &Grid, row: u32, usual: u32) -> u32 {
        let coverage = [0, 1, 2, 3].map(|column| self.cell_coverage(grid, uvec2(column, row)));
        let rivals = (0..4).filter(|&it| coverage[it] > 0.02 + 4.0 * coverage[usual as usize]);
        let fullest = rivals.max_by(|&one, &other| coverage[one].total_cmp(&coverage[other]));
        fullest.map_or(usual, |column| column as u32)
    }

    fn cell_coverage(&self, grid: &Grid, cell: UVec2) -> f32 {
        self.coverage(grid.cell_corner(cell), grid.cell_size())
    }

    /// The share of an area that is not background, from about a thousand pixels.
    fn coverage(&self, corner: UVec2, size: UVec2) -> f32 {
        let probes = size.min(UVec2::splat(if size.min_element() == 1 { 256 } else { 32 }));
        let count = probes.element_product();
        let probe = |index| {
            let middle = uvec2(index % probes.x, index / probes.x).as_dvec2() + 0.5;
            corner + (middle * size.as_dvec2() / probes.as_dvec2()).as_uvec2()
        };
        (0..count).filter(|&index| self.is_painted(probe(index))).count() as f32 / count as f32
    }

    fn is_painted(&self, at: UVec2) -> bool {
        let color = pixels::premultiplied(self.image.get_pixel(at.x, at.y).0);
        !color.abs_diff_eq(pixels::premultiplied(self.background), TOLERANCE)
    }
}
