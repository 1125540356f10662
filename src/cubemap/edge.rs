//! The outer row of a picture, and how well it goes on into another's.

use glam::Vec4;
use image::{DynamicImage, GenericImageView};

use super::grid::{Area, Grid, Side};
use super::pixels;

/// Edges are averaged down to this many colours, which hides grain and compression noise.
pub const SAMPLES: u32 = 64;

/// What happens across a seam, or on average across several, in levels of 255.
#[derive(Clone, Copy, Debug, Default)]
pub struct Join {
    /// The difference between the two edges.
    pub step: f32,
    /// The difference between neighbouring rows inside the pictures.
    pub grain: f32,
    /// How much the flatter edge varies along its length. Flat edges match by luck.
    pub detail: f32,
}

impl Join {
    /// Both edges run clockwise round their own pictures, and so against each other.
    pub fn between(one: &Edge, other: &Edge) -> Self {
        let pairs = one.colors.iter().zip(other.colors.iter().rev());
        let sum: f32 = pairs.map(|(&one, &other)| distance(one, other)).sum();
        Self {
            step: sum / one.colors.len() as f32,
            grain: one.grain.midpoint(other.grain),
            detail: one.variation.min(other.variation),
        }
    }

    pub fn is_visible(self) -> bool {
        self.step > 8.0 + 2.5 * self.grain
    }

    /// Whether one picture truly goes on in the other, and does not merely match it by luck.
    pub fn continues(self) -> bool {
        !self.is_visible() && self.step < 0.6 * self.detail
    }
}

#[derive(Clone)]
pub struct Edge {
    /// Clockwise round the picture.
    pub colors: Vec<Vec4>,
    pub grain: f32,
    pub variation: f32,
}

impl Edge {
    pub fn of(image: &DynamicImage, area: Area, side: Side, samples: u32) -> Self {
        let colors = row_along(image, area, side, 0, samples);
        // Pixel art that was scaled up repeats its rows.
        let depths =
            [1, 2, 4, 8].into_iter().filter(|&depth| depth == 1 || 8 * depth <= area.breadth(side));
        let mut changes =
            depths.map(|depth| difference(&colors, &row_along(image, area, side, depth, samples)));
        let grain = changes.find(|&change| change > 0.0).unwrap_or(0.0);
        Self { variation: variation(&colors), grain, colors }
    }

    /// Several edges, end to end.
    pub fn chain<'a>(edges: impl Iterator<Item = &'a Self>) -> Self {
        let edges: Vec<_> = edges.collect();
        let colors: Vec<_> = edges.iter().flat_map(|edge| &edge.colors).copied().collect();
        let grain = edges.iter().map(|edge| edge.grain).sum::<f32>() / edges.len() as f32;
        Self { variation: variation(&colors), grain, colors }
    }

    pub fn reversed(&self) -> Self {
        Self { colors: self.colors.iter().rev().copied().collect(), ..*self }
    }

    /// Whether it is one colour, but for a mark or two.
    pub fn is_plain(&self) -> bool {
        let count = self.colors.len();
        let alike =
            |color| self.colors.iter().filter(|&&other| distance(color, other) < 4.0).count();
        (1..4).any(|quarter| 10 * alike(self.colors[quarter * count / 4]) >= 7 * count)
    }
}

/// Whether the picture runs on across nearly all the borders between the cells of `grid`.
pub fn is_one_picture(image: &DynamicImage, grid: Grid) -> bool {
    let edge = |place, side| Edge::of(image, grid.cell(place), side, SAMPLES);
    let borders = grid.places().flat_map(|place| {
        [Side::Right, Side::Bottom].into_iter().filter_map(move |side| {
            let next = grid.beside(place, side)?;
            Some(Join::between(&edge(place, side), &edge(next, side.opposite())))
        })
    });
    let borders: Vec<_> = borders.collect();
    5 * borders.iter().filter(|border| border.is_visible()).count() <= borders.len()
}

/// The row `depth` pixels inside a side of `area`, averaged or stretched to `samples` colours.
pub fn row_along(
    image: &DynamicImage,
    area: Area,
    side: Side,
    depth: u32,
    samples: u32,
) -> Vec<Vec4> {
    let depth = depth.min(area.breadth(side) - 1);
    let color = |along: u32| {
        let point = area.point(side, along, depth);
        pixels::premultiplied(image.get_pixel(point.x, point.y).0)
    };
    let length = u64::from(area.length(side));
    let boundary = |sample: u32| (u64::from(sample) * length / u64::from(samples)) as u32;
    let average = |sample| {
        let (start, end) = (boundary(sample), boundary(sample + 1).max(boundary(sample) + 1));
        (start..end).map(color).sum::<Vec4>() / (end - start) as f32
    };
    (0..samples).map(average).collect()
}

pub fn distance(one: Vec4, other: Vec4) -> f32 {
    (one - other).abs().element_sum() / 3.0
}

pub fn difference(one: &[Vec4], other: &[Vec4]) -> f32 {
    one.iter().zip(other).map(|(&one, &other)| distance(one, other)).sum::<f32>() / one.len() as f32
}

pub fn variation(colors: &[Vec4]) -> f32 {
    let mean = colors.iter().sum::<Vec4>() / colors.len() as f32;
    colors.iter().map(|&color| distance(color, mean)).sum::<f32>() / colors.len() as f32
}
