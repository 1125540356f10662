//! Writes values as GLSL.

use glam::UVec2;

/// A literal that always has a decimal point or an exponent.
pub fn float(value: f32) -> String {
    // Adding zero turns a negative zero into the plain one.
    format!("{:?}", value + 0.0)
}

pub fn vector<const N: usize>(values: [f32; N]) -> String {
    format!("vec{N}({})", values.map(float).join(", "))
}

/// A vector to three decimal places, which is finer than a screen shows.
pub fn color<const N: usize>(channels: [f32; N]) -> String {
    vector(channels.map(|channel| (channel * 1000.0).round() / 1000.0))
}

pub fn ivec2(value: UVec2) -> String {
    format!("ivec2({}, {})", value.x, value.y)
}

/// A truth value as the preprocessor takes it.
pub fn flag(is_on: bool) -> String {
    u8::from(is_on).to_string()
}

/// A user's text, cut down to what no preprocessor can take for anything but a comment.
pub fn comment(text: &str) -> String {
    let is_plain =
        |character: char| character.is_ascii_alphanumeric() || " ._-,()".contains(character);
    text.chars()
        .take(80)
        .map(|character| if is_plain(character) { character } else { '_' })
        .collect()
}
