//! A text as quads, in the order and the places that the classes `Font` and `BakedGlyph` give them.

use glam::{Mat4, Vec2};

use super::fonts::{Fonts, Glyph, Ink};
use super::models::{CORNERS, corner};
use super::piece::Piece;
use super::text::{Style, Text};
use crate::game::sky::mesh::Vertex;
use crate::render::roles::TextRoles;

const LINE_HEIGHT: f32 = 9.0;

/// How and where a text is shown.
#[derive(Clone, Copy)]
pub struct Setting {
    pub roles: TextRoles,
    /// From the text's own pixels, whose y runs down, to `Position`.
    pub pose: Mat4,
    pub model_view: Mat4,
    pub color: [u8; 4],
    pub light: [i16; 2],
    pub has_shadow: bool,
    pub background: Option<[u8; 4]>,
    /// Whether a glyph and its shadow have the same depth, as in the interface.
    pub is_flat: bool,
}

/// One letter, and where the pen was.
struct Placed<'a> {
    pen: Vec2,
    advance: f32,
    glyph: Glyph,
    style: &'a Style,
}

impl Fonts {
    fn place<'a>(&self, text: &'a Text) -> Vec<Placed<'a>> {
        let (mut pen, mut placed) = (Vec2::ZERO, Vec::new());
        for run in &text.runs {
            for letter in run.words.chars() {
                if letter == '\n' {
                    pen = Vec2::new(0.0, pen.y + LINE_HEIGHT);
                    continue;
                }
                let glyph = self.glyph(&run.style.font, letter);
                let advance = glyph.advance + glyph.offset * f32::from(run.style.is_bold);
                placed.push(Placed { pen, advance, glyph, style: &run.style });
                pen.x += advance;
            }
        }
        placed
    }

    /// The width of its widest line, and the height of all.
    pub fn measure(&self, text: &Text) -> Vec2 {
        let placed = self.place(text);
        let lines = placed.chunk_by(|one, other| one.pen.y == other.pen.y).filter_map(<[_]>::last);
        let ends = lines.map(|last| last.pen + Vec2::new(last.advance, LINE_HEIGHT));
        ends.reduce(Vec2::max).unwrap_or_default().ceil()
    }

    /// The draws of `text`, whose first letter starts at `origin`.
    pub fn write(&self, text: &Text, origin: Vec2, setting: &Setting) -> Vec<Piece> {
        let mut quads = Quads { setting, origin, by_page: vec![Vec::new(); self.pages.len()] };
        let (placed, white) = (self.place(text), self.white.ink);
        if let (Some(color), Some(white)) = (setting.background, white) {
            quads.bar(white, [Vec2::NEG_ONE, self.measure(text)], -0.01, color);
        }
        for letter in &placed {
            if let Some(ink) = letter.glyph.ink {
                quads.letter(letter, ink);
            }
        }
        if let Some(white) = white {
            placed.iter().for_each(|letter| quads.lines(letter, white));
        }
        let pages =
            self.pages.iter().zip(quads.by_page).filter(|(_, vertices)| !vertices.is_empty());
        pages
            .map(|(page, vertices)| {
                let role = if page.is_grey { setting.roles.grey } else { setting.roles.color };
                Piece::new(role, vertices, setting.model_view).showing(&page.sampled)
            })
            .collect()
    }
}

struct Quads<'a> {
    setting: &'a Setting,
    origin: Vec2,
    by_page: Vec<Vec<Vertex>>,
}

/// A shadow, or what casts it.
struct Coat {
    offset: f32,
    depth: f32,
    color: [u8; 4],
}

impl Quads<'_> {
    fn coats(&self, letter: &Placed) -> Vec<Coat> {
        let (style, offset) = (letter.style, letter.glyph.offset);
        let [red, green, blue, alpha] = self.setting.color;
        let [red, green, blue] = style.color.unwrap_or([red, green, blue]);
        let darker = self.setting.has_shadow.then_some([red / 4, green / 4, blue / 4, alpha]);
        let faded = |[red, green, blue, own]: [u8; 4]| {
            [red, green, blue, (u16::from(own) * u16::from(alpha) / 255) as u8]
        };
        let shadow = style.shadow.map(faded).or(darker).filter(|&shadow| shadow != [0; 4]);
        let mut coats = Vec::from_iter(shadow.map(|color| Coat { offset, depth: 0.0, color }));
        let depth = if shadow.is_some() && !self.setting.is_flat { 0.03 } else { 0.0 };
        coats.push(Coat { offset: 0.0, depth, color: [red, green, blue, alpha] });
        coats
    }

    fn letter(&mut self, letter: &Placed, ink: Ink) {
        let Style { is_bold, is_italic, .. } = *letter.style;
        let thickness = if is_bold { 0.1 } else { 0.0 };
        for Coat { offset, depth, color } in self.coats(letter) {
            // Bold is the same glyph again, a little to the right.
            for repeat in (0..=u8::from(is_bold)).map(f32::from) {
                let depth = if self.setting.is_flat { depth } else { depth + 0.001 * repeat };
                for [right, down] in CORNERS {
                    let corner = corner(ink.corners, [right, down]);
                    let lean = if is_italic { 1.0 - 0.25 * corner.y } else { 0.0 };
                    let outwards = (Vec2::new(right as f32, down as f32) * 2.0 - 1.0) * thickness;
                    let sideways = lean + repeat * letter.glyph.offset;
                    let at = letter.pen + corner + offset + outwards + Vec2::X * sideways;
                    self.push(ink, [right, down], at, depth, color);
                }
            }
        }
    }

    fn lines(&mut self, letter: &Placed, white: Ink) {
        let lines = [(letter.style.is_struck, 4.5), (letter.style.is_underlined, LINE_HEIGHT)];
        for (_, bottom) in lines.into_iter().filter(|(is_drawn, _)| *is_drawn) {
            let left = if letter.pen.x == 0.0 { -1.0 } else { 0.0 };
            let corners = [Vec2::new(left, bottom - 1.0), Vec2::new(letter.advance, bottom)];
            for Coat { offset, depth, color } in self.coats(letter) {
                self.bar(
                    white,
                    corners.map(|corner| letter.pen + corner + offset),
                    depth + 0.01,
                    color,
                );
            }
        }
    }

    fn bar(&mut self, white: Ink, corners: [Vec2; 2], depth: f32, color: [u8; 4]) {
        for [right, down] in [[0, 1], [1, 1], [1, 0], [0, 0]] {
            let at = corner(corners, [right, down]);
            self.push(white, [1 - down, right], at, depth, color);
        }
    }

    fn push(&mut self, ink: Ink, [right, down]: [usize; 2], at: Vec2, depth: f32, color: [u8; 4]) {
        self.by_page[ink.page].push(Vertex {
            position: self.setting.pose.transform_point3((self.origin + at).extend(depth)),
            color,
            uv: corner(ink.uv, [right, down]),
            light: self.setting.light,
            ..Vertex::default()
        });
    }
}
