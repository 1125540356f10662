//! Finds a cross on its background, whatever its margins and however it is stretched.

use glam::{UVec2, uvec2};

use super::Layout;
use super::canvas::Canvas;
use super::grid::{Area, Grid, Side, has_shape};

const HORIZONTAL: UVec2 = Layout::Cross.usual_shape();
const VERTICAL: UVec2 = Layout::VerticalCross.usual_shape();
/// A horizontal cross without the row for its bottom.
const SHORT: UVec2 = uvec2(4, 2);

/// Smaller cells have no outline to speak of.
const MIN_CELL: u32 = 8;

pub struct Cross {
    pub grid: Grid,
    /// The cell of each of [`super::Face::ALL`]. The bottom may be missing.
    pub places: Vec<UVec2>,
}

impl Cross {
    /// The cross whose outline shows on the canvas. `painted` is the area inside its margins.
    pub fn find(canvas: &Canvas, painted: Option<Area>) -> Option<Self> {
        // A night may be only a few levels away from a black background.
        Self::search(canvas, painted).or_else(|| Self::search(&canvas.strict(), None))
    }

    fn search(canvas: &Canvas, painted: Option<Area>) -> Option<Self> {
        let whole = Area::of(canvas.image);
        let is_framed = painted.is_some_and(|area| area.size.cmplt(whole.size).all());
        let fills_canvas = has_shape(whole.size, HORIZONTAL) || has_shape(whole.size, VERTICAL);
        // A sky that fades to the background at one end only seems to have a margin there.
        let areas = match (is_framed, fills_canvas) {
            (true, _) => [painted, Some(whole)],
            (false, true) => [Some(whole), None],
            (false, false) => [Some(whole), painted],
        };
        for area in areas.into_iter().flatten() {
            for cells in [HORIZONTAL, VERTICAL, SHORT] {
                if area.size.cmplt(cells * MIN_CELL).any() {
                    continue;
                }
                let mut cross = Self::on(Grid { area, cells }, canvas);
                // The row for the bottom may be there, but blank.
                if cells == HORIZONTAL && !cross.has_outline(canvas) {
                    cross.places.pop();
                }
                if cross.has_outline(canvas) {
                    return Some(cross);
                }
            }
        }
        None
    }

    /// The cross of that `layout` which fills the canvas.
    pub fn filling(canvas: &Canvas, layout: Layout) -> Self {
        Self::on(Grid { area: Area::of(canvas.image), cells: layout.usual_shape() }, canvas)
    }

    /// The side under the top is the front, in whichever column that is.
    fn on(grid: Grid, canvas: &Canvas) -> Self {
        if grid.cells == VERTICAL {
            let places = [(1, 1), (2, 1), (1, 3), (0, 1), (1, 0), (1, 2)].map(UVec2::from);
            return Self { grid, places: places.into() };
        }
        let top = cap_column(canvas, grid, 0, 1);
        let mut places: Vec<_> = (0..4).map(|turns| uvec2((top + turns) % 4, 1)).collect();
        places.push(uvec2(top, 0));
        if grid.cells == HORIZONTAL {
            places.push(uvec2(cap_column(canvas, grid, 2, top), 2));
        }
        Self { grid, places }
    }

    pub fn layout(&self) -> Layout {
        if self.grid.cells == VERTICAL { Layout::VerticalCross } else { Layout::Cross }
    }

    /// Whether the unused cells hold no more than a caption.
    pub fn has_blank_corners(&self, canvas: &Canvas) -> bool {
        self.unused().all(|cell| canvas.coverage(cell) < 0.25)
    }

    fn unused(&self) -> impl Iterator<Item = Area> {
        let places = self.grid.places().filter(|place| !self.places.contains(place));
        places.map(|place| self.grid.cell(place))
    }

    /// Whether there is paint just inside the outline, all the way round, and none just outside.
    fn has_outline(&self, canvas: &Canvas) -> bool {
        if !self.has_blank_corners(canvas) {
            return false;
        }
        // The outline itself may be blurred.
        let along = |place, side| {
            let cell = self.grid.cell(place);
            let gap = (cell.breadth(side) / 64).max(1);
            canvas.coverage(cell.band(side, gap, 3 * gap))
        };
        let (mut inside, mut outside) = (Vec::new(), Vec::new());
        for &place in &self.places {
            for side in Side::ALL {
                let next = self.grid.beside(place, side);
                if next.is_none_or(|next| !self.places.contains(&next)) {
                    inside.push(along(place, side));
                    outside.extend(next.map(|next| along(next, side.opposite())));
                }
            }
        }
        let least_inside = inside.iter().copied().fold(1.0, f32::min);
        let is_solid = least_inside > 0.2
            && inside.iter().sum::<f32>() > 0.6 * inside.len() as f32
            && outside.iter().all(|&coverage| coverage < 0.35);
        // Stars on black cover little, but their margins cannot be found.
        let is_starry = least_inside > 0.0
            && self.grid.area == Area::of(canvas.image)
            && outside.iter().all(|&coverage| coverage == 0.0)
            && self.unused().all(|cell| canvas.coverage(cell) < 0.003);
        is_solid || is_starry
    }
}

/// The column that holds a face in `row` of a horizontal cross, or else the `usual` one.
fn cap_column(canvas: &Canvas, grid: Grid, row: u32, usual: u32) -> u32 {
    let coverage = [0, 1, 2, 3].map(|column| canvas.coverage(grid.cell(uvec2(column, row))));
    let least = 0.02 + 4.0 * coverage[usual as usize];
    let rivals = (0..4).filter(|&column| coverage[column] > least);
    let fullest = rivals.max_by(|&one, &other| coverage[one].total_cmp(&coverage[other]));
    fullest.map_or(usual, |column| column as u32)
}
