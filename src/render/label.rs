//! Captions for a contact sheet, in letters of 3 by 5 pixels.

use image::{Rgba, RgbaImage};

const SCALE: u32 = 3;

/// Each octal digit is a row.
fn glyph(letter: char) -> u32 {
    const DIGITS: [u32; 10] =
        [0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];
    match letter {
        '0'..='9' => DIGITS[letter as usize - '0' as usize],
        ':' => 0o02020,
        'E' => 0o74647,
        'N' => 0o75555,
        'P' => 0o65644,
        'S' => 0o34216,
        'U' => 0o55557,
        'W' => 0o55775,
        _ => 0,
    }
}

/// Writes `text` in white on a dark strip, in the top left corner.
pub fn caption(picture: &mut RgbaImage, text: &str) {
    let glyphs: Vec<u32> = text.chars().map(glyph).collect();
    let (width, height) = ((4 * glyphs.len() as u32 + 3) * SCALE, 9 * SCALE);
    for (x, y, pixel) in picture.enumerate_pixels_mut().filter(|&(x, y, _)| x < width && y < height)
    {
        let (column, row) = ((x / SCALE).wrapping_sub(2), (y / SCALE).wrapping_sub(2));
        let glyph = glyphs.get(column as usize / 4).filter(|_| column % 4 < 3 && row < 5);
        *pixel = match glyph.is_some_and(|glyph| glyph >> (14 - 3 * row - column % 4) & 1 == 1) {
            true => Rgba([255; 4]),
            false => Rgba([pixel[0] / 3, pixel[1] / 3, pixel[2] / 3, 255]),
        };
    }
}
