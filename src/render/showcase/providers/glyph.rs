//! A glyph as its provider gives it, and our own.

use glam::Vec2;
use image::{Rgba, RgbaImage};

/// Our own letters for printable ASCII, in cells of 6 by 8, 16 to a row.
const OWN_LETTERS: &str = include_str!("../../../../templates/preview/font.txt");

/// Its lengths are in the interface's pixels.
#[derive(Clone)]
pub struct Provided {
    /// Empty for a space.
    pub picture: RgbaImage,
    /// Whether only the picture's alpha counts.
    pub is_grey: bool,
    /// The size of one of its texels.
    pub scale: f32,
    /// How far its top left corner is to the right of the pen, and above the baseline.
    pub bearing: Vec2,
    pub advance: f32,
    /// How far its shadow is moved, and its second coat if it is bold.
    pub offset: f32,
}

impl Provided {
    pub fn space(advance: f32) -> Self {
        Self {
            picture: RgbaImage::default(),
            is_grey: false,
            scale: 1.0,
            bearing: Vec2::ZERO,
            advance,
            offset: 1.0,
        }
    }

    /// As `BitmapProvider`: a glyph is as wide as its last column that is not clear.
    pub fn of_bitmap(picture: RgbaImage, height: i32, ascent: i32) -> Self {
        let scale = height as f32 / picture.height().max(1) as f32;
        let inked = picture.enumerate_pixels().filter(|(_, _, texel)| texel[3] != 0);
        let width = inked.map(|(x, _, _)| x + 1).max().unwrap_or(0);
        let advance = (0.5 + width as f32 * scale).trunc() + 1.0;
        Self { picture, scale, bearing: Vec2::Y * ascent as f32, ..Self::space(advance) }
    }

    /// In a cell of 8 by 8, as the game's own letters are.
    fn painted(is_inked: impl Fn(u32, u32) -> bool) -> Self {
        Self::of_bitmap(inked(8, 8, is_inked), 8, 7)
    }

    /// One of our own letters.
    pub fn own(letter: char) -> Option<Self> {
        if letter == ' ' {
            return Some(Self::space(4.0));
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

/// A picture that is white or clear.
pub fn inked(width: u32, height: u32, is_inked: impl Fn(u32, u32) -> bool) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| Rgba([if is_inked(x, y) { 255 } else { 0 }; 4]))
}
