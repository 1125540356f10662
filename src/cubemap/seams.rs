//! How well images meet when they are placed on the cube, judged by their outer rows alone.

use std::array;

use image::DynamicImage;

use super::Face;
use super::edge::{Edge, Join, SAMPLES};
use super::grid::{Area, Side};
use super::placement::{Arrangement, Placement};

/// The seams between the four sides, round the top, or round the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Belt {
    Sides,
    Top,
    Bottom,
}

/// An edge of one of the cube's faces.
#[derive(Clone, Copy)]
pub struct Bank {
    pub face: Face,
    pub side: Side,
}

impl Belt {
    pub const ALL: [Self; 3] = [Self::Sides, Self::Top, Self::Bottom];

    fn banks(self) -> [[Bank; 2]; 4] {
        array::from_fn(|index| {
            let (wall, next) = (Face::ALL[index], Face::ALL[(index + 1) % 4]);
            let pair = match self {
                Self::Sides => [(wall, Side::Right), (next, Side::Left)],
                Self::Top => [(Face::Up, Side::ALL[(6 - index) % 4]), (wall, Side::Top)],
                Self::Bottom => [(Face::Down, Side::ALL[index]), (wall, Side::Bottom)],
            };
            pair.map(|(face, side)| Bank { face, side })
        })
    }
}

/// Where two faces meet.
pub struct Seam {
    pub banks: [Bank; 2],
    pub join: Join,
    /// Two plain edges, like those of labelled faces, say nothing of how the faces belong together.
    pub is_plain: bool,
}

/// The seams that show in a finished sky.
#[cfg(feature = "gpu")]
pub fn visible_seams(sky: &super::Cubemap) -> Vec<Seam> {
    let edges = Edges::of(&Face::ALL.map(|face| sky.face(face).clone()));
    let seams = Belt::ALL.map(|belt| edges.seams(&array::from_fn(Placement::upright), belt));
    seams.into_iter().flatten().filter(|seam| seam.join.is_visible()).collect()
}

/// The four edges of each image, as it is and mirrored.
pub struct Edges(Vec<[[Edge; 4]; 2]>);

impl Edges {
    pub fn of(images: &[DynamicImage]) -> Self {
        let longest = images.iter().map(|image| image.width().max(image.height())).max();
        let samples = longest.unwrap_or(1).min(SAMPLES);
        let both_ways = |image| {
            let edges = Side::ALL.map(|side| Edge::of(image, Area::of(image), side, samples));
            let mirrored = array::from_fn(|side| edges[(4 - side) % 4].reversed());
            [edges, mirrored]
        };
        Self(images.iter().map(both_ways).collect())
    }

    pub fn has_bottom(&self) -> bool {
        self.0.len() == Face::ALL.len()
    }

    /// Where two sides meet.
    pub fn between_sides(&self, left: Placement, right: Placement) -> Join {
        Join::between(self.edge(left, Side::Right), self.edge(right, Side::Left))
    }

    /// Each seam of `belt`. A missing bottom has none.
    pub fn seams(&self, arrangement: &Arrangement, belt: Belt) -> Vec<Seam> {
        let seam = |banks: [Bank; 2]| {
            let [one, other] = banks.map(|bank| self.edge_of(arrangement, bank));
            Seam {
                banks,
                join: Join::between(one, other),
                is_plain: one.is_plain() && other.is_plain(),
            }
        };
        belt.banks().into_iter().filter(|_| self.has(belt)).map(seam).collect()
    }

    /// All the seams of `belt`, taken as one.
    pub fn belt(&self, arrangement: &Arrangement, belt: Belt) -> Join {
        if !self.has(belt) {
            return Join::default();
        }
        let edges = belt.banks().map(|banks| banks.map(|bank| self.edge_of(arrangement, bank)));
        let one = Edge::chain(edges.iter().map(|[one, _]| *one));
        let other = Edge::chain(edges.iter().rev().map(|[_, other]| *other));
        Join::between(&one, &other)
    }

    fn has(&self, belt: Belt) -> bool {
        belt != Belt::Bottom || self.has_bottom()
    }

    fn edge_of(&self, arrangement: &Arrangement, bank: Bank) -> &Edge {
        self.edge(arrangement[bank.face as usize], bank.side)
    }

    /// The edge that `placement` brings to that `side` of its face.
    fn edge(&self, placement: Placement, side: Side) -> &Edge {
        let edges = &self.0[placement.image][usize::from(placement.mirrored)];
        &edges[(side as usize + 4 - placement.turns) % 4]
    }
}
