//! Tells what is painted on an image from the background round it.

use glam::{UVec2, Vec4, uvec2};
use image::{DynamicImage, GenericImage, GenericImageView};

use super::edge::{self, SAMPLES, difference, row_along};
use super::grid::{Area, Grid, Side};
use super::pixels;

/// How far a channel may stray from the background's, to allow for JPEG.
const TOLERANCE: f32 = 12.0;

/// An image, and the colour of its unused parts.
pub struct Canvas<'a> {
    pub(super) image: &'a DynamicImage,
    background: Vec4,
    tolerance: f32,
}

impl<'a> Canvas<'a> {
    /// The background is the colour of the upper corner that has more of the top row.
    pub fn new(image: &'a DynamicImage) -> Self {
        let top_row = Area::of(image).band(Side::Top, 0, 0);
        let [left, right] = [0, image.width() - 1].map(|x| Self {
            image,
            background: color_at(image, uvec2(x, 0)),
            tolerance: TOLERANCE,
        });
        if left.coverage(top_row) <= right.coverage(top_row) { left } else { right }
    }

    /// The same, but any colour other than the background's own counts as paint.
    pub(super) fn strict(&self) -> Self {
        Self { tolerance: 0.5, ..*self }
    }

    /// What is left inside the margins, if anything is painted.
    pub(super) fn painted_area(&self) -> Option<Area> {
        let whole = Area::of(self.image);
        // The threshold passes over a caption or a speck in the margin.
        let margin = |side| {
            (0..whole.breadth(side))
                .find(|&depth| self.coverage(whole.band(side, depth, depth)) > 0.05)
        };
        let corner = uvec2(margin(Side::Left)?, margin(Side::Top)?);
        let far_margins = uvec2(margin(Side::Right)?, margin(Side::Bottom)?);
        Some(Area { corner, size: whole.size - corner - far_margins })
    }

    /// The share of an area that is not background.
    pub(super) fn coverage(&self, area: Area) -> f32 {
        self.share_painted(area.probes())
    }

    pub(super) fn share_painted(&self, points: impl ExactSizeIterator<Item = UVec2>) -> f32 {
        let count = points.len() as f32;
        points.filter(|&point| self.is_painted(point)).count() as f32 / count
    }

    /// Whether the image is a sheet of separate pictures in so many `cells`, and not one picture.
    pub fn is_divided(&self, cells: UVec2) -> bool {
        let grid = Grid { area: Area::of(self.image), cells };
        let used = grid.places().filter(|&place| self.coverage(grid.cell(place)) > 0.005).count();
        let borders = grid.places().flat_map(|place| {
            let sides =
                Side::ALL.into_iter().filter(move |&side| grid.beside(place, side).is_some());
            sides.map(move |side| self.coverage(grid.cell(place).band(side, 0, 0)))
        });
        let borders: Vec<_> = borders.collect();
        let has_gaps = borders.iter().sum::<f32>() < 0.25 * borders.len() as f32
            && !self.is_painted(grid.area.size / 2);
        2 * used > grid.places().count() && (has_gaps || !edge::is_one_picture(self.image, grid))
    }

    /// How many rows of background show at each side of a `face` that was cut from the image.
    /// Resizing and JPEG both blur a cross into its background.
    pub(super) fn line_depths(&self, face: &DynamicImage) -> [u32; 4] {
        Side::ALL.map(|side| self.line_depth(face, side))
    }

    fn line_depth(&self, face: &DynamicImage, side: Side) -> u32 {
        let area = Area::of(face);
        if area.breadth(side) < 32 {
            return 0;
        }
        let row = |depth| row_along(face, area, side, depth, SAMPLES);
        let deepest = (area.breadth(side) / 32).clamp(5, 32);
        let (outer, inner) = (row(0), row(deepest));
        let grain = difference(&inner, &row(deepest + 1));
        let blanks = |row: &[Vec4]| row.iter().filter(|&&color| self.is_background(color)).count();
        let is_line = |depth: &u32| {
            let this = row(*depth);
            blanks(&this) > blanks(&inner) + 6
                || difference(&this, &row(depth + 1)) > 1.5 + 2.0 * grain
        };
        let depth = (0..deepest).take_while(is_line).count() as u32;
        let (clean, background) = (row(depth), vec![self.background; outer.len()]);
        let contrast = difference(&clean, &background);
        let paler_by = contrast - difference(&outer, &background);
        // A sharp filter also overshoots, by a small share of the contrast.
        let is_blur = paler_by > 0.0 || (depth <= 2 && -paler_by < 0.2 * contrast);
        if is_blur && paler_by.abs() > 2.0 + grain * depth as f32 { depth } else { 0 }
    }

    fn is_painted(&self, point: UVec2) -> bool {
        !self.is_background(color_at(self.image, point))
    }

    fn is_background(&self, color: Vec4) -> bool {
        color.abs_diff_eq(self.background, self.tolerance)
    }
}

/// Paints over so many rows at each side of `face`, with the first row that is clean.
pub fn cover_lines(face: &mut DynamicImage, depths: [u32; 4]) {
    let area = Area::of(face);
    for (side, clean) in Side::ALL.into_iter().zip(depths) {
        for depth in 0..clean {
            for along in 0..area.length(side) {
                let (from, to) = (area.point(side, along, clean), area.point(side, along, depth));
                face.put_pixel(to.x, to.y, face.get_pixel(from.x, from.y));
            }
        }
    }
}

fn color_at(image: &DynamicImage, point: UVec2) -> Vec4 {
    pixels::premultiplied(image.get_pixel(point.x, point.y).0)
}
