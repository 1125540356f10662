//! Areas of an image, and their division into equal cells.

use glam::{UVec2, uvec2};
use image::{DynamicImage, GenericImageView};

/// Whether `size` has the proportions of `shape`, give or take rounding and a small crop.
pub fn has_shape(size: UVec2, shape: UVec2) -> bool {
    let cell = size.as_vec2() / shape.as_vec2();
    cell.max_element() <= 1.03 * cell.min_element()
}

/// One of an area's four sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Top,
    Right,
    Bottom,
    Left,
}

impl Side {
    /// Clockwise.
    pub const ALL: [Self; 4] = [Self::Top, Self::Right, Self::Bottom, Self::Left];

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub corner: UVec2,
    pub size: UVec2,
}

impl Area {
    pub fn of(image: &DynamicImage) -> Self {
        Self { corner: UVec2::ZERO, size: image.dimensions().into() }
    }

    pub fn length(self, side: Side) -> u32 {
        if matches!(side, Side::Top | Side::Bottom) { self.size.x } else { self.size.y }
    }

    /// The distance from `side` to the opposite one.
    pub fn breadth(self, side: Side) -> u32 {
        self.size.element_sum() - self.length(side)
    }

    /// The pixel that is so far `along` a side, going clockwise, and at some `depth` inside it.
    pub fn point(self, side: Side, along: u32, depth: u32) -> UVec2 {
        let last = self.size - 1;
        let offset = match side {
            Side::Top => uvec2(along, depth),
            Side::Right => uvec2(last.x - depth, along),
            Side::Bottom => uvec2(last.x - along, last.y - depth),
            Side::Left => uvec2(depth, last.y - along),
        };
        self.corner + offset
    }

    /// The rows along `side` from the depth `first` to the depth `last`.
    pub fn band(self, side: Side, first: u32, last: u32) -> Self {
        let (start, end) =
            (self.point(side, 0, first), self.point(side, self.length(side) - 1, last));
        Self { corner: start.min(end), size: start.max(end) - start.min(end) + 1 }
    }

    /// About a thousand points, spread evenly.
    pub fn probes(self) -> impl ExactSizeIterator<Item = UVec2> {
        let counts =
            self.size.min(UVec2::splat(if self.size.min_element() == 1 { 256 } else { 32 }));
        (0..counts.element_product()).map(move |index| {
            let middle = uvec2(index % counts.x, index / counts.x).as_dvec2() + 0.5;
            self.corner + (middle * self.size.as_dvec2() / counts.as_dvec2()).as_uvec2()
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub area: Area,
    pub cells: UVec2,
}

impl Grid {
    /// Each cell's column and row, in reading order.
    pub fn places(self) -> impl Iterator<Item = UVec2> {
        (0..self.cells.element_product()).map(move |at| uvec2(at % self.cells.x, at / self.cells.x))
    }

    /// The place next to `place` on that `side`, unless the grid ends there.
    pub fn beside(self, place: UVec2, side: Side) -> Option<UVec2> {
        let step = [[0, -1], [1, 0], [0, 1], [-1, 0]][side as usize];
        place.checked_add_signed(step.into()).filter(|next| next.cmplt(self.cells).all())
    }

    /// Cells that are square but for rounding lose that pixel, which spares them a resampling.
    pub fn cell(self, place: UVec2) -> Area {
        let size = self.area.size / self.cells;
        let nearly_square = size.x.abs_diff(size.y) <= 1 && size.min_element() > 8;
        let start = place.as_dvec2() * self.area.size.as_dvec2() / self.cells.as_dvec2();
        Area {
            corner: self.area.corner + start.round().as_uvec2(),
            size: if nearly_square { UVec2::splat(size.min_element()) } else { size },
        }
    }
}
