//! Layers that have no images: a colour, a gradient, or a function in GLSL.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::Images;
use crate::cubemap::Cubemap;
use crate::diagnostic::SourceFile;
use crate::generate::{Color, Function};
use crate::{Diagnostic, Result};

const MAX_FUNCTION_BYTES: u64 = 64 << 10;

pub struct Painted {
    /// For a function, one texel that is never read.
    pub picture: Cubemap,
    pub function: Option<Function>,
    pub summary: String,
}

impl Painted {
    /// `None` if `images` are images.
    pub fn of(images: &Images) -> Result<Option<Self>> {
        let is_glsl =
            |path: &Path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("glsl"));
        Ok(match images {
            Images::Colors { colors } => Some(Self {
                picture: Color::gradient(colors)
                    .ok_or_else(|| Diagnostic::error("a layer's list of `colors` is empty"))?,
                function: None,
                summary: if colors.len() == 1 { "one colour" } else { "a gradient" }.into(),
            }),
            Images::One(path) if is_glsl(path) => Some(Self {
                picture: Cubemap::from_fn(1, |_| [0, 0, 0, u8::MAX]),
                function: Some(read_function(path)?),
                summary: "a function in GLSL".into(),
            }),
            _ => None,
        })
    }
}

fn read_function(path: &Path) -> Result<Function> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MAX_FUNCTION_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|cause| Diagnostic::cannot("read", path, cause))? as u64 > MAX_FUNCTION_BYTES {
        return Err(Diagnostic::cannot("read", path, "it is larger than 64 KiB").into());
    }
    Function::parse(&SourceFile::new(
        path.display().to_string(),
        encoding_rs::UTF_8.decode(&bytes).0,
    ))
}
