//! Tells how one image holds a sky, from its proportions and from what is on it.

use std::path::Path;

use glam::{UVec2, uvec2};
use image::DynamicImage;

use super::canvas::Canvas;
use super::cross::Cross;
use super::edge::{self, Edge, Join, SAMPLES};
use super::grid::{Area, Grid, Side, has_shape};
use super::recipe::Projection;
use super::sheet::Sheet;
use super::{Layout, dome};
use crate::{Diagnostic, Result};

/// The layout that a picture of this size has by convention.
pub fn layout_of_shape(size: UVec2) -> Option<Layout> {
    use Layout::{AxisStrip, Cross, HalfPanorama, Optifine, Panorama, VerticalCross};
    let layouts = [Panorama, HalfPanorama, Cross, VerticalCross, Optifine, AxisStrip];
    let as_column = has_shape(size, uvec2(1, 6)).then_some(AxisStrip);
    layouts.into_iter().find(|layout| has_shape(size, layout.usual_shape())).or(as_column)
}

pub enum Shape {
    Projected(Projection),
    Sheet(Sheet),
}

impl Shape {
    pub fn of(image: &DynamicImage, asked: Option<Layout>, path: &Path) -> Result<Self> {
        let canvas = Canvas::new(image);
        match asked {
            Some(layout) => Self::in_layout(&canvas, layout, path),
            None => Self::guess(&canvas, path),
        }
    }

    fn guess(canvas: &Canvas, path: &Path) -> Result<Self> {
        let (size, painted) = (Area::of(canvas.image).size, canvas.painted_area());
        if let Some(cross) = Cross::find(canvas, painted) {
            return Ok(Self::Sheet(Sheet::of_cross(cross)));
        }
        if let Some(circle) = painted.filter(|&area| dome::is_circle(canvas, area)) {
            if dome::has_level_horizon(canvas.image, circle) {
                return Err(mirror_ball(path).into());
            }
            return Ok(Self::Projected(Projection::Fisheye(circle)));
        }
        let layout = layout_of_shape(size).ok_or_else(|| no_layout(path, size))?;
        let is_panorama = || Borders::of(canvas.image).prove_a_panorama();
        let is_stretched_panorama = match layout {
            Layout::HalfPanorama if !Borders::of(canvas.image).top_is_a_point => {
                return Err(no_zenith(path, size).into());
            }
            Layout::Cross | Layout::VerticalCross => {
                // A cross with a dark top and bottom has the borders of a panorama.
                is_panorama() && !Cross::filling(canvas, layout).has_blank_corners(canvas)
            }
            Layout::Optifine => {
                let grid = Sheet::block(Area::of(canvas.image)).grid;
                is_panorama() && edge::is_one_picture(canvas.image, grid)
            }
            _ => false,
        };
        Self::in_layout(canvas, if is_stretched_panorama { Layout::Panorama } else { layout }, path)
    }

    fn in_layout(canvas: &Canvas, layout: Layout, path: &Path) -> Result<Self> {
        let whole = Area::of(canvas.image);
        let check_size = |Grid { area, cells }| {
            let UVec2 { x: width, y: height } = area.size;
            let cause = format!("{width}×{height} is too small for the layout `{layout}`");
            if area.size.cmplt(cells).any() {
                Err(Box::new(Diagnostic::cannot("use", path, cause)))
            } else {
                Ok(())
            }
        };
        let sheet = match layout {
            Layout::Panorama => return Ok(Self::Projected(Projection::Panorama)),
            Layout::HalfPanorama => return Ok(Self::Projected(Projection::HalfPanorama)),
            Layout::Fisheye => {
                let circle = canvas.painted_area().filter(|&area| dome::is_circle(canvas, area));
                let size = UVec2::splat(whole.size.min_element());
                let middle = Area { corner: (whole.size - size) / 2, size };
                return Ok(Self::Projected(Projection::Fisheye(circle.unwrap_or(middle))));
            }
            Layout::Cross | Layout::VerticalCross => {
                check_size(Grid { area: whole, cells: layout.usual_shape() })?;
                let found = Cross::find(canvas, canvas.painted_area());
                let found = found.filter(|cross| cross.layout() == layout);
                Sheet::of_cross(found.unwrap_or_else(|| Cross::filling(canvas, layout)))
            }
            Layout::AxisStrip | Layout::RingStrip => Sheet::strip(whole),
            Layout::Optifine | Layout::Ffmpeg => Sheet::block(whole),
            Layout::Opengl | Layout::Unity => {
                let cause = format!("the layout `{layout}` is for six files, and this is one");
                return Err(Diagnostic::cannot("use", path, cause).into());
            }
        };
        check_size(sheet.grid)?;
        Ok(Self::Sheet(sheet))
    }
}

/// How an image's borders behave, where those of a panorama would meet.
pub struct Borders {
    /// Its left and right.
    pub wrap: Join,
    pub top_is_a_point: bool,
    pub bottom_is_a_point: bool,
}

impl Borders {
    pub fn of(image: &DynamicImage) -> Self {
        let area = Area::of(image);
        let edge = |side| Edge::of(image, area, side, SAMPLES);
        let middle = edge::row_along(image, area, Side::Top, area.size.y / 2, SAMPLES);
        // The outer rows of a small panorama are a little way from its poles.
        let is_a_point = |side| edge(side).variation < 1.5 + 0.2 * edge::variation(&middle);
        Self {
            wrap: Join::between(&edge(Side::Left), &edge(Side::Right)),
            top_is_a_point: is_a_point(Side::Top),
            bottom_is_a_point: is_a_point(Side::Bottom),
        }
    }

    /// How many of the three do not close.
    pub fn count_open(&self) -> usize {
        // In a dark picture, sides that have nothing to do with each other differ by little.
        let are_unrelated =
            self.wrap.step > (1.0 + 2.5 * self.wrap.grain).max(0.6 * self.wrap.detail);
        let open = [
            self.wrap.is_visible() || are_unrelated,
            !self.top_is_a_point,
            !self.bottom_is_a_point,
        ];
        open.into_iter().filter(|&is_open| is_open).count()
    }

    fn prove_a_panorama(&self) -> bool {
        self.count_open() == 0 && self.wrap.step < 0.3 * self.wrap.detail && self.wrap.detail > 4.0
    }
}

fn no_layout(path: &Path, size: UVec2) -> Diagnostic {
    let error = Diagnostic::cannot(
        "use",
        path,
        format!("its shape, {}×{}, fits no layout", size.x, size.y),
    )
    .note("a panorama is 2:1, a cross 4:3 or 3:4, a sheet 3:2, and a strip 6:1 or 1:6");
    if has_shape(size, UVec2::ONE) {
        error
            .hint("if this is one face of six, give the folder that holds them all")
            .hint("if it is a round view of the whole sky from below, pass `--layout fisheye`")
    } else {
        error.hint("if it is stretched, name its layout, as in `--layout panorama`")
    }
}

fn mirror_ball(path: &Path) -> Diagnostic {
    Diagnostic::cannot("use", path, "it looks like a mirror ball or a light probe")
        .note("a horizon runs through its middle, where a fisheye dome shows the point overhead")
        .hint("turn it into a panorama first, as with `ffmpeg -i ball.png -vf v360=ball:e sky.png`")
        .hint("if it is a view straight up, pass `--layout fisheye`")
}

fn no_zenith(path: &Path, size: UVec2) -> Diagnostic {
    let cause = format!("it is {}×{}, but its top does not come to a point", size.x, size.y);
    Diagnostic::cannot("use", path, cause)
        .note("the upper half of a panorama is 4:1, and all its top row shows the point overhead")
        .hint("to use it as one anyway, pass `--layout half-panorama`")
}
