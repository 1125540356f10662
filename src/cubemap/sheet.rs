//! The cells of an image that hold faces, and the conventions that they might follow.

use glam::{UVec2, uvec2};

use super::cross::Cross;
use super::fit::{AXIS_ORDER, RING_ORDER, Reading};
use super::grid::{Area, Grid};
use super::{Face, Layout};

pub struct Sheet {
    pub grid: Grid,
    /// Six cells, or five where the bottom is missing.
    pub places: Vec<UVec2>,
    pub readings: Vec<Reading>,
}

impl Sheet {
    pub fn of_cross(cross: Cross) -> Self {
        let readings = if cross.layout() == Layout::VerticalCross {
            let upright = Reading::new(None, "vertical cross with an upright back", RING_ORDER);
            let mut usual = Reading::new(Some(Layout::VerticalCross), "vertical cross", RING_ORDER);
            usual.arrangement[Face::South as usize].turns = 2;
            vec![usual, upright]
        } else {
            let mut reading = Reading::new(Some(Layout::Cross), "horizontal cross", RING_ORDER);
            if let [.., top, bottom] = cross.places[4..] {
                let turns = (4 + bottom.x - top.x) % 4;
                reading.arrangement[Face::Down as usize].turns = turns as usize;
            }
            vec![reading]
        };
        Self { grid: cross.grid, places: cross.places, readings }
    }

    /// Three cells by two.
    pub fn block(area: Area) -> Self {
        let readings = vec![
            Reading::new(Some(Layout::Optifine), "sheet in OptiFine's order", [4, 5, 2, 3, 1, 0]),
            Reading::new(Some(Layout::Ffmpeg), "sheet in ffmpeg's order", AXIS_ORDER),
        ];
        Self::packed(Grid { area, cells: uvec2(3, 2) }, readings)
    }

    /// Six cells in a row or a column, whichever way `area` is longer.
    pub fn strip(area: Area) -> Self {
        let mut mirrored = Reading::new(None, "strip from an old py360convert", RING_ORDER);
        let [_, east, south, _, up, _] = &mut mirrored.arrangement;
        (*east, *south, *up) = (east.mirrored(), south.mirrored(), up.flipped());
        let readings = vec![
            Reading::new(Some(Layout::AxisStrip), "strip in axis order", AXIS_ORDER),
            Reading::new(Some(Layout::RingStrip), "strip in ring order", RING_ORDER),
            mirrored,
        ];
        let cells = if area.size.x >= area.size.y { uvec2(6, 1) } else { uvec2(1, 6) };
        Self::packed(Grid { area, cells }, readings)
    }

    fn packed(grid: Grid, readings: Vec<Reading>) -> Self {
        Self { grid, places: grid.places().collect(), readings }
    }

    pub fn is_cross(&self) -> bool {
        self.places.len() < self.grid.places().count()
    }
}
