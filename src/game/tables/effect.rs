//! What the game's own post effects do, in one form for all the formats of their JSON.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::words::serde_as_text;
use super::{UniformValue, Words};

/// One of the game's post effects.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VanillaEffect {
    pub name: String,
    /// Those that it declares for itself.
    pub targets: Words,
    pub passes: Vec<Pass>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pass {
    /// Its program, or else its vertex and its fragment shader, as paths below `shaders/`.
    pub shaders: Words,
    pub inputs: Vec<EffectInput>,
    pub output: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub uniforms: Vec<UniformValue>,
}

/// A target that a pass reads, written `In minecraft:main`, with `depth` or `bilinear` after it.
#[derive(Debug)]
pub struct EffectInput {
    /// The sampler's name, as the effect's JSON gives it.
    pub name: String,
    pub target: String,
    pub is_depth: bool,
    pub is_bilinear: bool,
}

impl FromStr for EffectInput {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let words: Vec<&str> = text.split(' ').collect();
        let [name, target, ref flags @ ..] = words[..] else { return Err(()) };
        if flags.iter().any(|flag| !["depth", "bilinear"].contains(flag)) {
            return Err(());
        }
        Ok(Self {
            name: name.to_owned(),
            target: target.to_owned(),
            is_depth: flags.contains(&"depth"),
            is_bilinear: flags.contains(&"bilinear"),
        })
    }
}

impl Display for EffectInput {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let depth = if self.is_depth { " depth" } else { "" };
        let bilinear = if self.is_bilinear { " bilinear" } else { "" };
        write!(formatter, "{} {}{depth}{bilinear}", self.name, self.target)
    }
}

serde_as_text!(EffectInput);
