//! Loads the pictures that replace the sun and the moon.

use std::path::Path;

use image::RgbaImage;
use image::imageops::{FilterType, crop_imm, resize};

use super::location::on_disk;
use super::pictures::Reading;
use crate::Result;
use crate::cubemap::is_image_name;
use crate::diagnostic::Diagnostic;
use crate::game::sky::day::MOON_PHASES;
use crate::generate::{Bodies, Body, Settings};

/// Larger pictures are scaled down, to leave the atlas to the sky.
const MAX_SIDE: u32 = 1024;

impl Reading {
    pub fn bodies(&mut self, settings: &Settings) -> Result<Bodies> {
        for body in [&settings.sun, &settings.moon] {
            if let Body::Replace(path) = body
                && !on_disk(path).exists()
            {
                let missing = Diagnostic::error(format!("there is no `{}`", path.display()));
                return Err(missing.hint("a sun or a moon is `keep`, `hide` or a picture").into());
            }
        }
        let mut bodies = Bodies::default();
        if let Body::Replace(path) = &settings.sun {
            bodies.sun = Some(self.body(path)?);
        }
        if let Body::Replace(path) = &settings.moon {
            bodies.moon = self.phases(path)?.try_into().ok();
        }
        Ok(bodies)
    }

    fn phases(&mut self, path: &Path) -> Result<Vec<RgbaImage>> {
        if !is_image_name(path) {
            return MOON_PHASES
                .iter()
                .map(|phase| self.body(&path.join(format!("{phase}.png"))))
                .collect();
        }
        let whole = self.image(path)?.decode()?.into_rgba8();
        let side = whole.height() / 2;
        let is_sheet = side > 0 && whole.width() / 4 == side;
        let cell = |index: u32| match is_sheet {
            true => crop_imm(&whole, index % 4 * side, index / 4 * side, side, side).to_image(),
            false => whole.clone(),
        };
        Ok((0..8).map(|index| self.limited(cell(index), path)).collect())
    }

    fn body(&mut self, path: &Path) -> Result<RgbaImage> {
        let picture = self.image(path)?.decode()?.into_rgba8();
        Ok(self.limited(picture, path))
    }

    fn limited(&mut self, mut picture: RgbaImage, path: &Path) -> RgbaImage {
        let (width, height) = picture.dimensions();
        let mut remark = |what: String| {
            let line =
                format!("{}: {what}", crate::diagnostic::printable(&super::input::name_of(path)));
            if !self.lines.contains(&line) {
                self.lines.push(line);
            }
        };
        if height > width && height.is_multiple_of(width) {
            remark(format!("took the first of {} frames", height / width));
            picture = crop_imm(&picture, 0, 0, width, width).to_image();
        }
        let (width, height) = picture.dimensions();
        if width.max(height) > MAX_SIDE {
            remark(format!("scaled down to {MAX_SIDE} px"));
            picture =
                resize(&picture, width.min(MAX_SIDE), height.min(MAX_SIDE), FilterType::Triangle);
        }
        picture
    }
}
