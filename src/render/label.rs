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
    let is_inked = |x: u32, y: u32| {
        // Two of a letter's pixels are left free around the text, and one between letters.
        let (column, row) = ((x / SCALE).checked_sub(2)?, (y / SCALE).checked_sub(2)?);
        let (glyph, column) = (glyphs.get(column as usize / 4)?, column % 4);
        Some(column < 3 && row < 5 && glyph >> (14 - 3 * row - column) & 1 == 1)
    };
    for y in 0..height.min(picture.height()) {
        for x in 0..width.min(picture.width()) {
            let [red, green, blue, _] = picture[(x, y)].0.map(|level| level / 3);
            let color =
                if is_inked(x, y) == Some(true) { [255; 4] } else { [red, green, blue, 255] };
            picture[(x, y)] = Rgba(color);
        }
    }
}
