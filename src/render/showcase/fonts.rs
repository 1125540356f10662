//! The glyphs that the showcase's texts need, baked into pages as the class `FontTexture` bakes them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use glam::{UVec2, Vec2};
use image::{Rgba, RgbaImage, imageops};

use super::providers::{PAGE_SIDE, Provided, Search};
use super::text::Text;
use crate::Diagnostic;
use crate::pack::{Id, Stack};
use crate::render::gpu::{Gpu, Sampled};

/// Our own letters with one channel, as the game keeps those of a TrueType font.
pub const GREY_FONT: &str = "skywright:greyscale";

pub struct Fonts {
    glyphs: HashMap<(Id, char), Glyph>,
    pub pages: Vec<Page>,
    pub missing: Glyph,
    pub white: Glyph,
}

pub struct Page {
    pub sampled: Sampled,
    pub is_grey: bool,
}

#[derive(Clone, Copy)]
pub struct Glyph {
    pub advance: f32,
    /// How far its shadow is moved, and its second coat if it is bold.
    pub offset: f32,
    /// `None` for a space.
    pub ink: Option<Ink>,
}

#[derive(Clone, Copy)]
pub struct Ink {
    pub page: usize,
    /// Its top left and its bottom right, in the page and from the pen.
    pub uv: [Vec2; 2],
    pub corners: [Vec2; 2],
}

impl Fonts {
    pub fn new(gpu: &Gpu, stack: &Stack, texts: &[&Text], warnings: &mut Vec<Diagnostic>) -> Self {
        let mut wanted = BTreeMap::<&Id, BTreeSet<char>>::new();
        for run in texts.iter().flat_map(|text| &text.runs) {
            wanted
                .entry(&run.style.font)
                .or_default()
                .extend(run.words.chars().filter(|&letter| letter != '\n'));
        }
        let (mut oven, mut glyphs) = (Oven::default(), HashMap::new());
        let [missing, white] = [Provided::missing(), Provided::white()].map(|own| oven.bake(own));
        for (font, letters) in wanted {
            let is_grey = font.to_string() == GREY_FONT;
            let has_own = is_grey || font.to_string() == "minecraft:default";
            let own = |letter| Some(Provided { is_grey, ..Provided::own(letter)? });
            let mut found = Search::run(stack, font, letters.iter().copied().collect(), warnings);
            let mut lost = String::new();
            for letter in letters {
                let provided = found.remove(&letter).or_else(|| own(letter).filter(|_| has_own));
                match provided.filter(fits_a_page) {
                    Some(glyph) => _ = glyphs.insert((font.clone(), letter), oven.bake(glyph)),
                    None => lost.extend(letter.escape_default()),
                }
            }
            if !lost.is_empty() {
                let message = format!("the font `{font}` has no glyph for `{lost}`");
                warnings.push(Diagnostic::warning(message));
            }
        }
        let upload =
            |sheet: &Sheet| Page { sampled: gpu.tiled(&sheet.picture), is_grey: sheet.is_grey };
        Self { glyphs, pages: oven.sheets.iter().map(upload).collect(), missing, white }
    }

    pub fn glyph(&self, font: &Id, letter: char) -> Glyph {
        self.glyphs.get(&(font.clone(), letter)).copied().unwrap_or(self.missing)
    }
}

/// The game shows a glyph that no page can hold as missing.
fn fits_a_page(glyph: &Provided) -> bool {
    glyph.picture.width().max(glyph.picture.height()) <= PAGE_SIDE
}

#[derive(Default)]
struct Oven {
    sheets: Vec<Sheet>,
}

/// A page being filled, row by row.
struct Sheet {
    picture: RgbaImage,
    is_grey: bool,
    pen: UVec2,
    row_height: u32,
}

impl Sheet {
    fn take(&mut self, size: UVec2) -> Option<UVec2> {
        let starts_row = self.pen.x + size.x > PAGE_SIDE;
        let place =
            if starts_row { UVec2::new(0, self.pen.y + self.row_height + 1) } else { self.pen };
        if place.y + size.y > PAGE_SIDE {
            return None;
        }
        self.row_height = if starts_row { size.y } else { self.row_height.max(size.y) };
        self.pen = place + UVec2::new(size.x + 1, 0);
        Some(place)
    }
}

impl Oven {
    fn bake(&mut self, glyph: Provided) -> Glyph {
        let Provided { mut picture, is_grey, scale, bearing, advance, offset } = glyph;
        let size = UVec2::from(picture.dimensions());
        if size.min_element() == 0 {
            return Glyph { advance, offset, ink: None };
        }
        let (page, place) = self.room_for(size, is_grey);
        if is_grey {
            picture.pixels_mut().for_each(|texel| *texel = Rgba([texel[3], 0, 0, 255]));
        }
        imageops::replace(&mut self.sheets[page].picture, &picture, place.x.into(), place.y.into());
        // The baseline is 7 pixels below the pen.
        let top_left = Vec2::new(bearing.x, 7.0 - bearing.y);
        let uv = [place.as_vec2() + 0.01, (place + size).as_vec2() - 0.01];
        let ink = Ink {
            page,
            uv: uv.map(|corner| corner / PAGE_SIDE as f32),
            corners: [top_left, top_left + size.as_vec2() * scale],
        };
        Glyph { advance, offset, ink: Some(ink) }
    }

    fn room_for(&mut self, size: UVec2, is_grey: bool) -> (usize, UVec2) {
        for (page, sheet) in self.sheets.iter_mut().enumerate() {
            if sheet.is_grey == is_grey
                && let Some(place) = sheet.take(size)
            {
                return (page, place);
            }
        }
        let picture = RgbaImage::new(PAGE_SIDE, PAGE_SIDE);
        let pen = UVec2::new(size.x + 1, 0);
        self.sheets.push(Sheet { picture, is_grey, pen, row_height: size.y });
        (self.sheets.len() - 1, UVec2::ZERO)
    }
}
