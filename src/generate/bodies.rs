//! The pictures of the sun and the moon, as the pack stores them.

use glam::UVec2;
use image::imageops::{self, FilterType};
use image::{DynamicImage, GrayImage, Luma, Rgba, RgbaImage};

use super::settings::{BodyBlend, Settings};
use super::sheet::Room;
use crate::game::sky::stand_in_sun;

/// Pictures to show in place of the game's.
#[derive(Clone, Debug, Default)]
pub struct Bodies {
    pub sun: Option<RgbaImage>,
    /// In the game's order of phases, from the full moon.
    pub moon: Option<[RgbaImage; 8]>,
    /// For a sun that hides what is behind it, how far each of its texels does.
    pub(super) sun_outline: Option<GrayImage>,
    /// Likewise. The moon's own draw can only add light, so the sun's draw darkens the sky behind
    /// it. That is not told the phase, so this holds all eight together.
    pub(super) moon_outline: Option<GrayImage>,
}

impl Bodies {
    /// From square pictures as people see them in their files.
    pub fn new(
        mut sun: Option<RgbaImage>,
        mut moon: Option<[RgbaImage; 8]>,
        settings: &Settings,
    ) -> Self {
        // The game shows both from behind (`SkyRenderer`), which a mirrored picture undoes.
        if !settings.mirror_sun_and_moon {
            for picture in sun.iter_mut().chain(moon.iter_mut().flatten()) {
                imageops::flip_horizontal_in_place(picture);
            }
        }
        let solid_sun = sun.as_ref().filter(|_| settings.sun_blend == BodyBlend::Alpha);
        let solid_moon = moon.as_ref().filter(|_| settings.moon_blend == BodyBlend::Alpha);
        let sun_outline = solid_sun.map(|sun| outline(std::slice::from_ref(sun)));
        let moon_outline = solid_moon.map(|phases| outline(phases));
        Self { sun, moon, sun_outline, moon_outline }
    }

    /// Lines for the build's report, on blends that will not look as people may expect.
    pub(super) fn remarks(&self, settings: &Settings, has_layers: bool) -> Vec<String> {
        let mut lines = Vec::new();
        for (name, blend, outline) in [
            ("sun", settings.sun_blend, &self.sun_outline),
            ("moon", settings.moon_blend, &self.moon_outline),
        ] {
            let remark = match outline {
                _ if blend == BodyBlend::Add => continue,
                None => format!("does nothing, since `{name}` names no picture"),
                Some(_) if !has_layers => "does nothing, since the Overworld has no layer".into(),
                Some(outline) if outline.iter().all(|&alpha| alpha == u8::MAX) => {
                    "shows a solid square, since no part of the picture is see-through".into()
                }
                Some(_) => continue,
            };
            lines.push(format!("`{name}-blend = \"alpha\"` {remark}"));
        }
        lines
    }

    pub(super) fn any_is_solid(&self) -> bool {
        self.sun_outline.is_some() || self.moon_outline.is_some()
    }

    pub(crate) fn room(&self) -> Room {
        let size = |picture: &RgbaImage| UVec2::from(picture.dimensions());
        let moon = self.moon.as_ref().map(|phases| phases.each_ref().map(size));
        Room::new(size(&self.for_sheet()), moon)
    }

    pub(super) fn sun_picture(&self) -> RgbaImage {
        self.sun.clone().unwrap_or_else(|| DynamicImage::from(stand_in_sun()).into_rgba8())
    }

    /// What the sheet holds besides the faces: the sun, and to its right any outline of the moon.
    pub(super) fn for_sheet(&self) -> RgbaImage {
        let sun = self.sun_picture();
        let Some(outline) = &self.moon_outline else { return sun };
        let (width, height) = (sun.width() + outline.width(), sun.height().max(outline.height()));
        let mut both = RgbaImage::from_pixel(width, height, Rgba([0, 0, 0, u8::MAX]));
        imageops::replace(&mut both, &sun, 0, 0);
        let outline = DynamicImage::from(outline.clone()).into_rgba8();
        imageops::replace(&mut both, &outline, sun.width().into(), 0);
        both
    }
}

/// The highest alpha that any of `pictures` has at each place, at the size of the largest.
fn outline(pictures: &[RgbaImage]) -> GrayImage {
    let side = pictures.iter().map(RgbaImage::width).max().unwrap_or(1);
    let mut outline = GrayImage::new(side, side);
    for picture in pictures {
        let picture = imageops::resize(picture, side, side, FilterType::Nearest);
        for (Luma([most]), texel) in outline.pixels_mut().zip(picture.pixels()) {
            *most = texel[3].max(*most);
        }
    }
    outline
}

/// An outline as 32 rows of 32 bits, for the stars' shader, which has no texture. A bit is set if
/// any texel in its cell is more than half solid.
pub(super) fn coarse_rows(outline: &GrayImage) -> [u32; 32] {
    let cells_of = |texel: u32, side: u32| texel * 32 / side..((texel + 1) * 32).div_ceil(side);
    let mut rows = [0; 32];
    for (x, y, _) in outline.enumerate_pixels().filter(|(_, _, alpha)| alpha[0] > 127) {
        for row in cells_of(y, outline.height()) {
            for column in cells_of(x, outline.width()) {
                rows[row as usize] |= 1 << column;
            }
        }
    }
    rows
}
