//! Glyphs of 16 rows, written in hexadecimal in the `.hex` files of a zip (`UnihexProvider`).

use std::collections::{HashMap, HashSet};
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::ops::RangeInclusive;

use glam::Vec2;

use super::glyph::{Provided, inked};
use crate::pack::Resource;
use crate::pack::json::Json;
use crate::{Diagnostic, Result};

const ROWS: usize = 16;
/// The whole of Unifont takes 8 MB.
const MAX_BYTES: u64 = 64 << 20;

/// One of `size_overrides`.
struct Override {
    letters: RangeInclusive<char>,
    columns: RangeInclusive<i32>,
}

pub fn read(json: &Json, file: &Resource, wanted: &HashSet<char>) -> Result<Vec<(char, Provided)>> {
    let overrides = json.each_of("size_overrides", |entry| {
        let letter = |key| -> Result<char> {
            let json = entry.require(key)?;
            json.string()?.parse().map_err(|_| json.is_not("one character"))
        };
        // The game keeps each in a byte.
        let column = |key| -> Result<i32> { Ok(entry.require(key)?.int()?.clamp(-128, 127)) };
        Ok(Override {
            letters: letter("from")?..=letter("to")?,
            columns: column("left")?..=column("right")?,
        })
    })?;
    let unreadable = |cause: String| Diagnostic::cannot("read", file.name(), cause);
    let lines =
        find_lines(&file.bytes()?, wanted).map_err(|cause| unreadable(cause.to_string()))?;
    let mut glyphs = Vec::new();
    for (letter, digits) in lines {
        let columns = overrides.iter().find(|range| range.letters.contains(&letter));
        let glyph =
            glyph(&digits, columns.map(|range| range.columns.clone())).ok_or_else(|| {
                let code = u32::from(letter);
                unreadable(format!(
                    "the line for {code:04X} needs 32, 64, 96 or 128 hexadecimal digits"
                ))
            })?;
        glyphs.push((letter, glyph));
    }
    Ok(glyphs)
}

/// What follows the colon in the line of each letter.
fn find_lines(zip: &[u8], wanted: &HashSet<char>) -> io::Result<HashMap<char, String>> {
    let (mut archive, mut found) = (zip::ZipArchive::new(Cursor::new(zip))?, HashMap::new());
    let mut bytes_left = MAX_BYTES;
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        if !entry.name_raw().ends_with(b".hex") {
            continue;
        }
        let mut reader = BufReader::new(entry.take(bytes_left));
        for line in reader.by_ref().lines() {
            if let Some((code, digits)) = line?.split_once(':')
                && let Some(letter) = u32::from_str_radix(code, 16).ok().and_then(char::from_u32)
                && wanted.contains(&letter)
            {
                found.insert(letter, digits.to_owned());
            }
        }
        bytes_left = reader.get_ref().limit();
        if bytes_left == 0 {
            return Err(io::Error::other(format!("it holds more than {} MB", MAX_BYTES >> 20)));
        }
    }
    Ok(found)
}

/// With no `columns`, those from the first that has ink to the last.
fn glyph(digits: &str, columns: Option<RangeInclusive<i32>>) -> Option<Provided> {
    let nibbles: Vec<u32> =
        digits.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    if ![32, 64, 96, 128].contains(&nibbles.len()) {
        return None;
    }
    let width = 4 * (nibbles.len() / ROWS) as i32;
    let is_inked = |column: i32, row: i32| {
        let bit = row * width + column;
        (0..width).contains(&column) && nibbles[bit as usize / 4] & (8 >> (bit % 4)) != 0
    };
    let has_ink = |column: &i32| (0..ROWS as i32).any(|row| is_inked(*column, row));
    let (left, right) = match columns {
        Some(columns) => columns.into_inner(),
        None => ((0..width).find(has_ink).unwrap_or(0), (0..width).rfind(has_ink).unwrap_or(width)),
    };
    let shown = (right - left + 1).max(0) as u32;
    Some(Provided {
        picture: inked(shown, ROWS as u32, |x, y| is_inked(left + x as i32, y as i32)),
        is_grey: false,
        scale: 0.5,
        bearing: Vec2::Y * 7.0,
        advance: shown as f32 / 2.0 + 1.0,
        offset: 0.5,
    })
}
