//! Where a font's glyphs come from: its providers.

mod glyph;
mod truetype;
mod unihex;

use std::collections::{HashMap, HashSet};

use glam::UVec2;
use image::imageops;

pub use glyph::Provided;

use crate::diagnostic::Severity;
use crate::pack::json::{Json, Located, Syntax};
use crate::pack::{Id, Resource, Stack, texture};
use crate::{Diagnostic, Result};

/// The side of the textures that glyphs are kept in (`FontTexture`).
pub const PAGE_SIDE: u32 = 256;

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
        let kinds = ["bitmap", "reference", "space", "ttf", "unihex"];
        match json.require("type")?.one_of(&kinds)? {
            "bitmap" => self.bitmap(json)?,
            "reference" => self.font(&json.require("id")?.id()?.value),
            "ttf" => {
                let Some(file) = self.file(&json.require("file")?.id()?, "font/")? else {
                    return Ok(());
                };
                self.offer_all(truetype::read(json, &file, &self.wanted)?);
            }
            "unihex" => {
                let Some(file) = self.file(&json.require("hex_file")?.id()?, "")? else {
                    return Ok(());
                };
                self.offer_all(unihex::read(json, &file, &self.wanted)?);
            }
            _ => {
                for entry in json.require("advances")?.entries()? {
                    let advance = entry.value.number()? as f32;
                    if let Some(letter) = entry.key.chars().next() {
                        self.offer(letter, || Provided::space(advance));
                    }
                }
            }
        }
        Ok(())
    }

    /// `None` for a file that may be one of the game's own, which are not at hand.
    fn file(&self, id: &Located<Id>, folder: &str) -> Result<Option<Resource<'a>>> {
        let path = id.file(folder, "");
        let has_jar = self.stack.find("assets/minecraft/textures/font/ascii.png").is_some();
        let may_be_the_games = (path.starts_with("assets/minecraft/textures/font/") && !has_jar)
            // The launcher keeps Unifont outside the jar.
            || path.starts_with("assets/minecraft/font/unifont");
        match self.stack.find(&path) {
            None if !may_be_the_games => {
                Err(Diagnostic::error(format!("there is no `{path}`")).at(id.span.clone()).into())
            }
            found => Ok(found),
        }
    }

    fn bitmap(&mut self, json: &Json) -> Result<()> {
        let rows: Vec<Vec<char>> =
            json.each_of("chars", |row| Ok(row.string()?.chars().collect()))?;
        if !rows.iter().flatten().any(|letter| self.wanted.contains(letter)) {
            return Ok(());
        }
        let height = json.optional("height", Json::int)?.unwrap_or(8);
        let ascent = json.require("ascent")?.int()?;
        let Some(file) = self.file(&json.require("file")?.id()?, "textures/")? else {
            return Ok(());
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

    fn offer_all(&mut self, glyphs: Vec<(char, Provided)>) {
        for (letter, glyph) in glyphs {
            self.offer(letter, || glyph);
        }
    }

    fn offer(&mut self, letter: char, glyph: impl FnOnce() -> Provided) {
        if self.wanted.remove(&letter) {
            self.found.insert(letter, glyph());
        }
    }
}
