//! An area of an image, divided into equal cells.

use glam::UVec2;

/// Whether `size` has the proportions of `shape`, give or take rounding and a small crop.
pub fn has_shape(size: UVec2, shape: UVec2) -> bool {
    let cell = size.as_vec2() / shape.as_vec2();
    cell.max_element() <= 1.03 * cell.min_element()
}

pub struct Grid {
    pub corner: UVec2,
    pub size: UVec2,
    pub cells: UVec2,
}

impl Grid {
    /// Cells that are square but for rounding lose that pixel, which spares them a resampling.
    pub fn cell_size(&self) -> UVec2 {
        let size = self.size / self.cells;
        let nearly_square = size.x.abs_diff(size.y) <= 1 && size.min_element() > 8;
        if nearly_square { UVec2::splat(size.min_element()) } else { size }
    }

    pub fn cell_corner(&self, cell: UVec2) -> UVec2 {
        let start = cell.as_dvec2() * self.size.as_dvec2() / self.cells.as_dvec2();
        self.corner + start.round().as_uvec2()
    }
}
