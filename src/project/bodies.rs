//! Loads the pictures that replace the sun and the moon.

use std::path::Path;

use glam::UVec2;
use image::imageops::{FilterType, crop_imm, replace, resize};
use image::{DynamicImage, RgbaImage};

use super::location::{name_of, on_disk};
use super::reading::Reading;
use crate::Result;
use crate::cubemap::{Canvas, is_image_name};
use crate::diagnostic::{Diagnostic, printable, shown};
use crate::game::sky::day::MOON_PHASES;
use crate::generate::{Bodies, Body, Settings};

/// Larger pictures are scaled down, to leave the atlas to the sky.
const MAX_SIDE: u32 = 1024;

/// The columns and rows of a sheet of the moon's phases.
const PHASES: UVec2 = UVec2::new(4, 2);

/// The sun's and the moon's pictures, as they were read.
#[derive(Debug)]
pub struct BodyPictures {
    /// The settings for the sun and the moon that name them.
    named: [Body; 2],
    sun: Option<RgbaImage>,
    moon: Option<[RgbaImage; 8]>,
    pub reading: Reading,
}

impl BodyPictures {
    /// Takes the `earlier` ones if `settings` name the same.
    pub fn read(settings: &Settings, earlier: Option<Self>) -> Result<Self> {
        let named = [settings.sun.clone(), settings.moon.clone()];
        if let Some(earlier) = earlier.filter(|earlier| earlier.named == named) {
            return Ok(earlier);
        }
        for body in &named {
            if let Body::Replace(path) = body
                && !on_disk(path).exists()
            {
                let missing = Diagnostic::error(format!("there is no `{}`", shown(path)));
                return Err(missing.hint("a sun or a moon is `keep`, `hide` or a picture").into());
            }
        }
        let mut read = Self { named, sun: None, moon: None, reading: Reading::default() };
        if let Body::Replace(path) = &settings.sun {
            read.sun = Some(read.reading.body(path)?);
        }
        if let Body::Replace(path) = &settings.moon {
            read.moon = read.reading.phases(path)?.try_into().ok();
        }
        Ok(read)
    }

    pub fn to_bodies(&self, settings: &Settings) -> Bodies {
        Bodies::new(self.sun.clone(), self.moon.clone(), settings)
    }
}

impl Reading {
    fn phases(&mut self, path: &Path) -> Result<Vec<RgbaImage>> {
        if !is_image_name(path) {
            return MOON_PHASES
                .iter()
                .map(|phase| self.body(&path.join(format!("{phase}.png"))))
                .collect();
        }
        let whole = self.first_frame(path)?;
        let side = whole.height() / PHASES.y;
        let is_named_so = name_of(path).to_lowercase().contains("phases");
        let is_sheet = side > 0
            && whole.width() / PHASES.x == side
            && (is_named_so || Canvas::new(&whole).is_divided(PHASES));
        if !is_sheet {
            return Ok(vec![self.fitted(whole.into_rgba8(), path); MOON_PHASES.len()]);
        }
        let cell =
            |index| whole.crop_imm(index % PHASES.x * side, index / PHASES.x * side, side, side);
        let cells = (0..PHASES.element_product()).map(cell);
        Ok(cells.map(|cell| self.fitted(cell.into_rgba8(), path)).collect())
    }

    fn body(&mut self, path: &Path) -> Result<RgbaImage> {
        let picture = self.first_frame(path)?.into_rgba8();
        Ok(self.fitted(picture, path))
    }

    fn first_frame(&mut self, path: &Path) -> Result<DynamicImage> {
        let file = self.image(path)?;
        if file.count_frames()? > 1 {
            self.remark(path, "took its first frame, as the sun and the moon cannot be animated");
        }
        file.decode()
    }

    fn remark(&mut self, path: &Path, what: &str) {
        let line = format!("{}: {what}", printable(&name_of(path)));
        if !self.lines.contains(&line) {
            self.lines.push(line);
        }
    }

    /// One frame, square as the game draws it, and small enough.
    fn fitted(&mut self, mut picture: RgbaImage, path: &Path) -> RgbaImage {
        let mut remark = |what: String| self.remark(path, &what);
        let (width, height) = picture.dimensions();
        let side = width.min(height);
        let middle = Middle { x: (width - side) / 2, y: (height - side) / 2, side };
        if height > width && height.is_multiple_of(width) {
            remark(format!("took the first of {} frames", height / width));
            picture = crop_imm(&picture, 0, 0, width, width).to_image();
        } else if width != height && middle.holds_all_light(&picture) {
            remark("took the square in its middle".into());
            picture = crop_imm(&picture, middle.x, middle.y, side, side).to_image();
        }
        let longest = picture.width().max(picture.height());
        if longest > MAX_SIDE {
            remark(format!("scaled down to {MAX_SIDE} px"));
            let scaled =
                |side: u32| (u64::from(side) * u64::from(MAX_SIDE)).div_ceil(longest.into()) as u32;
            picture = resize(
                &picture,
                scaled(picture.width()),
                scaled(picture.height()),
                FilterType::Triangle,
            );
        }
        if picture.width() != picture.height() {
            remark("added margins to make it square".into());
            picture = with_margins(&picture);
        }
        picture
    }
}

/// The largest square in the middle of a picture.
struct Middle {
    x: u32,
    y: u32,
    side: u32,
}

impl Middle {
    /// Whether all but a few stars outside it is dark, and so adds nothing to the sky.
    fn holds_all_light(&self, picture: &RgbaImage) -> bool {
        let is_inside =
            |x: u32, y: u32| x.wrapping_sub(self.x).max(y.wrapping_sub(self.y)) < self.side;
        let outside = picture.enumerate_pixels().filter(|&(x, y, _)| !is_inside(x, y));
        let lit = outside
            .filter(|(_, _, pixel)| pixel[3] > 12 && pixel.0[..3].iter().any(|&level| level > 12));
        lit.count() <= (self.side as usize).pow(2) / 100
    }
}

fn with_margins(picture: &RgbaImage) -> RgbaImage {
    let side = picture.width().max(picture.height());
    let mut square = RgbaImage::new(side, side);
    let [x, y] = [picture.width(), picture.height()].map(|length| i64::from(side - length) / 2);
    replace(&mut square, picture, x, y);
    square
}
