//! How well images meet when they are placed on the cube, judged by their outer rows alone.

use std::array;

use glam::Vec4;
use image::{DynamicImage, GenericImageView};

use super::{Face, pixels};

/// Edges are averaged down to this many colours, which hides grain and compression noise.
const SAMPLES: u32 = 64;

/// Which image goes on a face, and which way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub image: usize,
    /// Left and right change places, before any turn.
    pub mirrored: bool,
    /// Clockwise quarter turns, 0 to 3.
    pub turns: usize,
}

/// A placement for each of [`Face::ALL`].
pub type Arrangement = [Placement; 6];

impl Placement {
    pub fn upright(image: usize) -> Self {
        Self { image, mirrored: false, turns: 0 }
    }

    pub fn turned(self, turns: usize) -> Self {
        Self { turns: (self.turns + turns) % 4, ..self }
    }
}

/// The seams between the four sides, round the top, or round the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Belt {
    Sides,
    Top,
    Bottom,
}

impl Belt {
    pub const ALL: [Self; 3] = [Self::Sides, Self::Top, Self::Bottom];

    /// The faces that meet at each seam, with their edges counted clockwise from the upper one.
    fn seams(self) -> [[(Face, usize); 2]; 4] {
        array::from_fn(|side| match self {
            Self::Sides => [(Face::ALL[side], 1), (Face::ALL[(side + 1) % 4], 3)],
            Self::Top => [(Face::Up, (6 - side) % 4), (Face::ALL[side], 0)],
            Self::Bottom => [(Face::Down, side), (Face::ALL[side], 2)],
        })
    }
}

/// What happens across a seam, or on average across a belt, in levels of 255.
#[derive(Clone, Copy, Debug, Default)]
pub struct Join {
    /// The difference between the two edges.
    pub step: f32,
    /// The difference between neighbouring rows inside the faces.
    pub grain: f32,
    /// How much the flatter edge varies along its length. Flat edges match by luck.
    pub detail: f32,
}

impl Join {
    pub fn is_visible(self) -> bool {
        self.step > 8.0 + 2.5 * self.grain
    }
}

struct Edge {
    /// Clockwise round the image.
    colors: Vec<Vec4>,
    grain: f32,
}

/// The four edges of each image.
pub struct Edges(Vec<[Edge; 4]>);

impl Edges {
    pub fn of(images: &[DynamicImage]) -> Self {
        let longest = images.iter().map(|image| image.width().max(image.height())).max();
        let samples = longest.unwrap_or(1).min(SAMPLES);
        let edge = |image, edge| {
            let colors = row_along(image, edge, 0, samples);
            Edge { grain: difference(&colors, &row_along(image, edge, 1, samples)), colors }
        };
        Self(images.iter().map(|image| array::from_fn(|index| edge(image, index))).collect())
    }

    pub fn has_bottom(&self) -> bool {
        self.0.len() == Face::ALL.len()
    }

    /// Each seam of `belt`, with the faces that meet there. A missing bottom has none.
    pub fn seams(&self, arrangement: &Arrangement, belt: Belt) -> Vec<([Face; 2], Join)> {
        let seams = belt.seams().into_iter().filter_map(|pair| {
            Some((pair.map(|(face, _)| face), self.join(arrangement, &[pair])?))
        });
        seams.collect()
    }

    pub fn belt(&self, arrangement: &Arrangement, belt: Belt) -> Join {
        self.join(arrangement, &belt.seams()).unwrap_or_default()
    }

    fn join(&self, arrangement: &Arrangement, seams: &[[(Face, usize); 2]]) -> Option<Join> {
        let mut banks = [Vec::new(), Vec::new()];
        let mut grain = 0.0;
        for seam in seams {
            for (bank, &(face, edge)) in seam.iter().enumerate() {
                let Placement { image, mirrored, turns } = arrangement[face as usize];
                let edge = (edge + 4 - turns) % 4;
                let edge = &self.0.get(image)?[if mirrored { (4 - edge) % 4 } else { edge }];
                // Two neighbours run along their shared edge in opposite directions.
                match mirrored == (bank == 1) {
                    true => banks[bank].extend(&edge.colors),
                    false => banks[bank].extend(edge.colors.iter().rev()),
                }
                grain += edge.grain / (2 * seams.len()) as f32;
            }
        }
        let detail = variation(&banks[0]).min(variation(&banks[1]));
        Some(Join { step: difference(&banks[0], &banks[1]), grain, detail })
    }
}

/// The row `depth` pixels inside an edge, averaged or stretched to `samples` colours.
fn row_along(image: &DynamicImage, edge: usize, depth: u32, samples: u32) -> Vec<Vec4> {
    let (width, height) = image.dimensions();
    let (length, breadth) = if edge.is_multiple_of(2) { (width, height) } else { (height, width) };
    let depth = depth.min(breadth - 1);
    let color = |along: u32| {
        let (x, y) = match edge {
            0 => (along, depth),
            1 => (width - 1 - depth, along),
            2 => (width - 1 - along, height - 1 - depth),
            _ => (depth, height - 1 - along),
        };
        pixels::premultiplied(image.get_pixel(x, y).0)
    };
    let boundary =
        |sample: u32| (u64::from(sample) * u64::from(length) / u64::from(samples)) as u32;
    let average = |sample| {
        let (start, end) = (boundary(sample), boundary(sample + 1).max(boundary(sample) + 1));
        (start..end).map(color).sum::<Vec4>() / (end - start) as f32
    };
    (0..samples).map(average).collect()
}

fn distance(one: Vec4, other: Vec4) -> f32 {
    (one - other).abs().element_sum() / 3.0
}

fn difference(one: &[Vec4], other: &[Vec4]) -> f32 {
    one.iter().zip(other).map(|(&one, &other)| distance(one, other)).sum::<f32>() / one.len() as f32
}

fn variation(colors: &[Vec4]) -> f32 {
    let mean = colors.iter().sum::<Vec4>() / colors.len() as f32;
    colors.iter().map(|&color| distance(color, mean)).sum::<f32>() / colors.len() as f32
}
