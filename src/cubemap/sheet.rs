//! Tells the layout of one image, and cuts a sheet into its six cells.

use std::path::Path;

use glam::{UVec2, uvec2};
use image::{DynamicImage, GenericImageView};
use rayon::prelude::*;

use super::cross::{Canvas, HORIZONTAL, VERTICAL};
use super::edges::Placement;
use super::fit::{AXIS_ORDER, RING_ORDER, Reading};
use super::grid::{Grid, has_shape};
use super::{Face, Layout, pixels};
use crate::{Diagnostic, Result};

/// The layout that each shape has by convention.
const SHAPES: [(UVec2, Layout); 6] = [
    (uvec2(2, 1), Layout::Panorama),
    (HORIZONTAL, Layout::Cross),
    (VERTICAL, Layout::VerticalCross),
    (uvec2(3, 2), Layout::Optifine),
    (uvec2(6, 1), Layout::AxisStrip),
    (uvec2(1, 6), Layout::AxisStrip),
];

pub fn layout_of_shape(size: UVec2) -> Option<Layout> {
    SHAPES.into_iter().find(|(shape, _)| has_shape(size, *shape)).map(|(_, layout)| layout)
}

/// Six cells of an image, and the conventions that they might follow.
pub struct Sheet {
    grid: Grid,
    cells: [UVec2; 6],
    pub readings: Vec<Reading>,
}

impl Sheet {
    /// Finds the faces in `image`, or `None` if it is a panorama.
    pub fn find(image: &DynamicImage, asked: Option<Layout>, path: &Path) -> Result<Option<Self>> {
        let size = UVec2::from(image.dimensions());
        let canvas = Canvas::new(image);
        let framed = [(Layout::Cross, HORIZONTAL), (Layout::VerticalCross, VERTICAL)]
            .into_iter()
            .filter(|(layout, _)| asked.is_none_or(|asked| asked == *layout))
            .find_map(|(layout, cells)| Some((layout, canvas.inside_margins(cells)?)));
        let (framed_layout, framed_grid) = framed.unzip();
        let layout = asked.or(framed_layout).or(layout_of_shape(size));
        let layout = layout.ok_or_else(|| no_layout(path, size))?;
        let cells = match layout {
            Layout::Panorama => return Ok(None),
            Layout::Cross => HORIZONTAL,
            Layout::VerticalCross => VERTICAL,
            Layout::AxisStrip | Layout::RingStrip if size.x >= size.y => uvec2(6, 1),
            Layout::AxisStrip | Layout::RingStrip => uvec2(1, 6),
            Layout::Optifine | Layout::Ffmpeg => uvec2(3, 2),
            Layout::Opengl | Layout::Unity => {
                let cause = format!("the layout `{layout}` is for six files, and this is one");
                return Err(Diagnostic::cannot("use", path, cause).into());
            }
        };
        if size.cmplt(cells).any() {
            let cause = format!("{}×{} is too small for the layout `{layout}`", size.x, size.y);
            return Err(Diagnostic::cannot("use", path, cause).into());
        }
        let grid = framed_grid.unwrap_or(Grid { corner: UVec2::ZERO, size, cells });
        Ok(Some(match layout {
            Layout::Cross => Self::horizontal_cross(grid, &canvas),
            Layout::VerticalCross => Self::vertical_cross(grid),
            Layout::Optifine | Layout::Ffmpeg => Self::packed(grid, block_readings()),
            _ => Self::packed(grid, strip_readings()),
        }))
    }

    pub fn cut(&self, image: &DynamicImage) -> Vec<DynamicImage> {
        let cut = |cell| pixels::crop(image, self.grid.cell_corner(cell), self.grid.cell_size());
        self.cells.into_par_iter().map(cut).collect()
    }

    /// The side under the top is the front, in whichever column that is.
    fn horizontal_cross(grid: Grid, canvas: &Canvas) -> Self {
        let top = canvas.cap_column(&grid, 0, 1);
        let bottom = canvas.cap_column(&grid, 2, top);
        let side = |turns| uvec2((top + turns) % 4, 1);
        let cells = [side(0), side(1), side(2), side(3), uvec2(top, 0), uvec2(bottom, 2)];
        let mut reading = Reading::new(Some(Layout::Cross), "horizontal cross", RING_ORDER);
        reading.arrangement[Face::Down as usize].turns = ((4 + bottom - top) % 4) as usize;
        Self { grid, cells, readings: vec![reading] }
    }

    fn vertical_cross(grid: Grid) -> Self {
        let cells = [(1, 1), (2, 1), (1, 3), (0, 1), (1, 0), (1, 2)].map(UVec2::from);
        let upright = Reading::new(None, "vertical cross with an upright back", RING_ORDER);
        let mut usual = Reading::new(Some(Layout::VerticalCross), "vertical cross", RING_ORDER);
        usual.arrangement[Face::South as usize].turns = 2;
        Self { grid, cells, readings: vec![usual, upright] }
    }

    fn packed(grid: Grid, readings: Vec<Reading>) -> Self {
        let cells = [0, 1, 2, 3, 4, 5].map(|at| uvec2(at % grid.cells.x, at / grid.cells.x));
        Self { grid, cells, readings }
    }
}

fn block_readings() -> Vec<Reading> {
    vec![
        Reading::new(Some(Layout::Optifine), "sheet in OptiFine's order", [4, 5, 2, 3, 1, 0]),
        Reading::new(Some(Layout::Ffmpeg), "sheet in ffmpeg's order", AXIS_ORDER),
    ]
}

fn strip_readings() -> Vec<Reading> {
    let mut mirrored = Reading::new(None, "strip from an old py360convert", RING_ORDER);
    for (face, turns) in [(Face::East, 0), (Face::South, 0), (Face::Up, 2)] {
        let image = face as usize;
        mirrored.arrangement[image] = Placement { image, mirrored: true, turns };
    }
    vec![
        Reading::new(Some(Layout::AxisStrip), "strip in axis order", AXIS_ORDER),
        Reading::new(Some(Layout::RingStrip), "strip in ring order", RING_ORDER),
        mirrored,
    ]
}

fn no_layout(path: &Path, size: UVec2) -> Diagnostic {
    let advice = match has_shape(size, UVec2::ONE) {
        true => "if this is one face of six, give the folder that holds them all",
        false => "if it is stretched, name its layout, as in `--layout panorama`",
    };
    Diagnostic::cannot("use", path, format!("its shape, {}×{}, fits no layout", size.x, size.y))
        .note("a panorama is 2:1, a cross 4:3 or 3:4, a sheet 3:2, and a strip 6:1 or 1:6")
        .hint(advice)
}
