//! Where a font's glyphs come from: its `bitmap`, `space` and `reference` providers.

use std::collections::{HashMap, HashSet};

use glam::UVec2;
use image::{Rgba, RgbaImage, imageops};

use crate::diagnostic::Severity;
use crate::pack::json::{Json, Syntax};
use crate::pack::{Id, Stack, texture};
use crate::{Diagnostic, Result};

/// Our own letters for printable ASCII, in cells of 6 by 8, 16 to a row.
const OWN_LETTERS: &str = include_str!("../../../templates/preview/font.txt");

/// A glyph as its provider gives it.
#[derive(Clone, Default)]
pub struct Provided {
    /// Empty for a space.
    pub picture: RgbaImage,
    /// The size of one of its texels, in the interface's pixels.
    pub scale: f32,
    pub ascent: f32,
    pub advance: f32,
}

impl Provided {
    /// As `BitmapProvider`: a glyph is as wide as its last column that is not clear.
    fn of_bitmap(picture: RgbaImage, height: i32, ascent: i32) -> Self {
        let scale = height as f32 / picture.height().max(1) as f32;
        let inked = picture.enumerate_pixels().filter(|(_, _, texel)| texel[3] != 0);
        let width = inked.map(|(x, _, _)| x + 1).max().unwrap_or(0);
        let advance = (0.5 + width as f32 * scale).trunc() + 1.0;
        Self { picture, scale, ascent: ascent as f32, advance }
    }

    /// In a cell of 8 by 8, as the game's own letters are.
    fn painted(is_inked: impl Fn(u32, u32) -> bool) -> Self {
        let ink = |x, y| Rgba([if is_inked(x, y) { 255 } else { 0 }; 4]);
        Self::of_bitmap(RgbaImage::from_fn(8, 8, ink), 8, 7)
    }

    /// One of our own letters.
    pub fn own(letter: char) -> Option<Self> {
        if letter == ' ' {
            return Some(Self { advance: 4.0, ..Self::default() });
        }
        let cell = letter.is_ascii_graphic().then(|| u32::from(letter) - 32)?;
        let rows: Vec<&str> = OWN_LETTERS.lines().skip(cell as usize / 16 * 8).take(8).collect();
        Some(Self::painted(|x, y| {
            x < 6 && rows[y as usize].as_bytes().get((cell % 16 * 6 + x) as usize) == Some(&b'#')
        }))
    }

    /// The box that shows for a letter that a font lacks.
    pub fn missing() -> Self {
        Self::painted(|x, y| x < 5 && (matches!(x, 0 | 4) || matches!(y, 0 | 7)))
    }

    /// What underlines and backgrounds are cut from.
    pub fn white() -> Self {
        Self::painted(|_, _| true)
    }
}

/// Looks for some letters in one font.
pub struct Search<'a> {
    stack: &'a Stack,
    wanted: HashSet<char>,
    visited: HashSet<Id>,
    found: HashMap<char, Provided>,
    warnings: &'a mut Vec<Diagnostic>,
}

impl<'a> Search<'a> {
    /// The first provider that has a letter wins, and those of higher packs come first (`FontManager`).
    pub fn run(
        stack: &'a Stack,
        font: &Id,
        wanted: HashSet<char>,
        warnings: &'a mut Vec<Diagnostic>,
    ) -> HashMap<char, Provided> {
        let mut search =
            Self { stack, wanted, visited: HashSet::new(), found: HashMap::new(), warnings };
        search.font(font);
        search.found
    }

    fn font(&mut self, id: &Id) {
        const MAX_FONTS: usize = 256;
        if self.visited.len() >= MAX_FONTS || !self.visited.insert(id.clone()) {
            return;
        }
        for file in self.stack.find_all(&id.file("font/", ".json")) {
            let read = file.json(Syntax::Lenient).and_then(|json| {
                for provider in json.require("providers")?.list()? {
                    self.provider(provider).unwrap_or_else(|error| self.warn(*error));
                }
                Ok(())
            });
            read.unwrap_or_else(|error| self.warn(*error));
        }
    }

    /// The game too goes on without what it cannot read.
    fn warn(&mut self, error: Diagnostic) {
        self.warnings.push(Diagnostic { severity: Severity::Warning, ..error });
    }

    fn provider(&mut self, json: &Json) -> Result<()> {
        // A filter names font options, all of which are off by default.
        let options = json.optional("filter", Json::entries)?.unwrap_or_default();
        if self.wanted.is_empty()
            || options.iter().any(|option| option.value.flag().unwrap_or(false))
        {
            return Ok(());
        }
        match json.require("type")?.string()? {
            "bitmap" => self.bitmap(json)?,
            "reference" => self.font(&json.require("id")?.id()?.value),
            "space" => {
                for entry in json.require("advances")?.entries()? {
                    let advance = entry.value.number()? as f32;
                    if let Some(letter) = entry.key.chars().next() {
                        self.offer(letter, || Provided { advance, ..Provided::default() });
                    }
                }
            }
            kind if !json.span.file.is_vanilla => {
                let warning =
                    Diagnostic::warning(format!("fonts of the type `{kind}` are not drawn"));
                self.warnings.push(warning.at(json.require("type")?.span.clone()));
            }
            _ => {}
        }
        Ok(())
    }

    fn bitmap(&mut self, json: &Json) -> Result<()> {
        let rows: Vec<Vec<char>> =
            json.each_of("chars", |row| Ok(row.string()?.chars().collect()))?;
        if !rows.iter().flatten().any(|letter| self.wanted.contains(letter)) {
            return Ok(());
        }
        let height = json.optional("height", Json::int)?.unwrap_or(8);
        let (ascent, id) = (json.require("ascent")?.int()?, json.require("file")?.id()?);
        let path = id.file("textures/", "");
        let Some(file) = self.stack.find(&path) else {
            // With no jar, the game's own pictures are not at hand.
            let has_jar = self.stack.find("assets/minecraft/textures/font/ascii.png").is_some();
            if path.starts_with("assets/minecraft/textures/font/") && !has_jar {
                return Ok(());
            }
            return Err(Diagnostic::error(format!("there is no `{path}`")).at(id.span).into());
        };
        let sheet = texture::decode(&file)?;
        let grid = UVec2::new(rows[0].len().max(1) as u32, rows.len() as u32);
        let cell = UVec2::from(sheet.dimensions()) / grid;
        for (y, row) in (0..).zip(&rows) {
            for (x, &letter) in (0..).zip(row).filter(|(_, letter)| **letter != '\0') {
                let picture = || imageops::crop_imm(&sheet, x * cell.x, y * cell.y, cell.x, cell.y);
                self.offer(letter, || Provided::of_bitmap(picture().to_image(), height, ascent));
            }
        }
        Ok(())
    }

    fn offer(&mut self, letter: char, glyph: impl FnOnce() -> Provided) {
        if self.wanted.remove(&letter) {
            self.found.insert(letter, glyph());
        }
    }
}
