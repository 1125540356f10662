//! Colours as people write them, and skies that are made of nothing else.

use std::f32::consts::PI;
use std::fmt::{self, Display};
use std::str::FromStr;

use glam::{Vec3, Vec4};
use serde::{Deserialize, Serialize};

use crate::cubemap::Cubemap;

/// Written `#rrggbb`, or `#rrggbbaa` with an alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const WHITE: Self = Self([u8::MAX; 4]);

    /// Its channels, from 0 to 1.
    pub fn get(self) -> Vec4 {
        Vec4::from_array(self.0.map(f32::from)) / 255.0
    }

    /// A sky that runs evenly through `colors` from straight up to straight down. `None` if there
    /// are none.
    pub fn gradient(colors: &[Self]) -> Option<Cubemap> {
        const FACE_SIZE: u32 = 128;
        let last = colors.len().checked_sub(1)?;
        let color_toward = |direction: Vec3| {
            let place = direction.y.clamp(-1.0, 1.0).acos() / PI * last as f32;
            let [upper, lower] = [0, 1].map(|next| colors[(place as usize + next).min(last)].get());
            (upper.lerp(lower, place.fract()) * 255.0).round().as_u8vec4().to_array()
        };
        Some(Cubemap::from_fn(if last == 0 { 1 } else { FACE_SIZE }, color_toward))
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.trim().trim_start_matches('#');
        let is_hex = digits.chars().all(|digit| digit.is_ascii_hexdigit());
        match (u32::from_str_radix(digits, 16), digits.len()) {
            (Ok(rgb), 6) if is_hex => Ok(Self((rgb << 8 | 0xff).to_be_bytes())),
            (Ok(rgba), 8) if is_hex => Ok(Self(rgba.to_be_bytes())),
            _ => Err(format!("`{text}` is not a colour such as \"#78a7ff\"")),
        }
    }
}

impl Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let channels = if self.0[3] == u8::MAX { &self.0[..3] } else { &self.0 };
        formatter.write_str("#")?;
        channels.iter().try_for_each(|channel| write!(formatter, "{channel:02x}"))
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        color.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_are_read_in_either_case_and_written_back() {
        let written = |text: &str| text.parse::<Color>().map(String::from).ok();
        assert_eq!(written("#78A7ff").as_deref(), Some("#78a7ff"));
        assert_eq!(written("01020380").as_deref(), Some("#01020380"));
        assert_eq!(["#fff", "+12345", "blue", ""].map(written), [const { None }; 4]);
    }
}
