//! What the game's own program JSON says.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Words;
use super::words::serde_as_text;
use crate::game::Numeric;

/// One of the game's programs. Its paths are below `shaders/`, and have no extension.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VanillaProgram {
    pub file: String,
    pub vertex: String,
    pub fragment: String,
    /// `func`, `srcrgb` and `dstrgb`.
    #[serde(skip_serializing_if = "Words::is_empty")]
    pub blend: Words,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attributes: Option<Words>,
    #[serde(skip_serializing_if = "Words::is_empty")]
    pub samplers: Words,
    /// One with no values starts with those of [`UniformValue::neutral`].
    pub uniforms: Vec<UniformValue>,
    /// `NAME` or `NAME=value`.
    #[serde(skip_serializing_if = "Words::is_empty")]
    pub defines: Words,
}

/// A uniform and its numbers, written `vec2 BlurDir 1 0`, or within a block `vec2 Config.Dir 1 0`.
#[derive(Clone, Debug, PartialEq)]
pub struct UniformValue {
    /// Its type in GLSL.
    pub ty: String,
    pub block: Option<String>,
    pub name: String,
    pub values: Vec<f64>,
}

impl UniformValue {
    /// Zeros, or for a matrix the identity.
    pub fn neutral(&self) -> Vec<f64> {
        let Some(Numeric { rows, columns, .. }) = Numeric::named(&self.ty) else {
            return Vec::new();
        };
        let is_one = |index: u32| columns > 1 && index / rows == index % rows;
        (0..rows * columns).map(|index| f64::from(u8::from(is_one(index)))).collect()
    }
}

impl FromStr for UniformValue {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let mut words = text.split(' ');
        let ty = words.next().filter(|ty| Numeric::named(ty).is_some()).ok_or(())?;
        let path = words.next().ok_or(())?;
        let (block, name) = match path.split_once('.') {
            Some((block, name)) => (Some(block.to_owned()), name),
            None => (None, path),
        };
        let values = words.map(str::parse).collect::<Result<_, _>>().map_err(drop)?;
        Ok(Self { ty: ty.to_owned(), block, name: name.to_owned(), values })
    }
}

impl Display for UniformValue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.block {
            Some(block) => write!(formatter, "{} {block}.{}", self.ty, self.name)?,
            None => write!(formatter, "{} {}", self.ty, self.name)?,
        }
        self.values.iter().try_for_each(|value| write!(formatter, " {value}"))
    }
}

serde_as_text!(UniformValue);
