//! Layers that have no images: a colour, a gradient, or a function in GLSL.

use super::Images;
use super::location::read_text;
use crate::cubemap::Cubemap;
use crate::generate::{Color, Function};
use crate::{Diagnostic, Result};

const MAX_FUNCTION_KIB: u64 = 64;

pub struct Painted {
    /// For a function, one texel that is never read.
    pub picture: Cubemap,
    pub function: Option<Function>,
    pub summary: String,
}

impl Painted {
    /// `None` if `images` are images.
    pub fn of(images: &Images) -> Result<Option<Self>> {
        Ok(match images {
            Images::Colors { colors } => Some(Self {
                picture: Color::gradient(colors)
                    .ok_or_else(|| Diagnostic::error("a layer's list of `colors` is empty"))?,
                function: None,
                summary: if colors.len() == 1 { "one colour" } else { "a gradient" }.into(),
            }),
            Images::One(path) if images.is_function() => Some(Self {
                picture: Cubemap::from_fn(1, |_| [0, 0, 0, u8::MAX]),
                function: Some(Function::parse(&read_text(path, MAX_FUNCTION_KIB)?)?),
                summary: "a function in GLSL".into(),
            }),
            _ => None,
        })
    }
}
