//! How a pipeline blends, tests depth and culls.

use serde::{Deserialize, Deserializer};

use super::Words;
use crate::game::{Blend, BlendFunction, Factor, Factors};

/// What a pipeline does with its fragments.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DrawState {
    /// The pipelines that have this state.
    pub names: Words,
    #[serde(deserialize_with = "named_blend")]
    pub blend: Option<Blend>,
    pub depth: DepthTest,
    pub writes_depth: bool,
    /// Towards the eye: by the slope, and by a constant.
    pub depth_bias: [u8; 2],
    pub two_sided: bool,
    pub channels: Channels,
    /// Whether each vertex is a point. Otherwise they make triangles.
    pub draws_points: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DepthTest {
    #[default]
    Off,
    /// Passes what is nearer, or as near.
    Nearer,
    Equal,
    Always,
}

/// The channels that are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Channels {
    #[default]
    All,
    /// All but alpha.
    Color,
    None,
}

/// Most of these names are those of the constants in the game's class `BlendFunction`.
fn named_blend<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Blend>, D::Error> {
    use Factor::{
        DestinationColor, One, OneMinusDestinationColor, OneMinusSourceAlpha, OneMinusSourceColor,
        SourceAlpha, SourceColor, Zero,
    };
    let name = <&str>::deserialize(deserializer)?;
    let factors = match name {
        "additive" | "max" => [One, One, One, One],
        "crumbling" => [DestinationColor, SourceColor, One, Zero],
        "glint" => [SourceColor, One, Zero, One],
        "invert" => [OneMinusDestinationColor, OneMinusSourceColor, One, Zero],
        "lightning" => [SourceAlpha, One, SourceAlpha, One],
        "outline" => [SourceAlpha, OneMinusSourceAlpha, Zero, One],
        "overlay" => [SourceAlpha, One, One, Zero],
        "premultiplied" => [One, OneMinusSourceAlpha, One, OneMinusSourceAlpha],
        "translucent" => [SourceAlpha, OneMinusSourceAlpha, One, OneMinusSourceAlpha],
        "vignette" => [Zero, OneMinusSourceColor, Zero, One],
        _ => return Err(serde::de::Error::custom(format!("unknown blend `{name}`"))),
    };
    Ok(Some(Blend {
        function: if name == "max" { BlendFunction::Max } else { BlendFunction::Add },
        color: Factors { source: factors[0], destination: factors[1] },
        alpha: Some(Factors { source: factors[2], destination: factors[3] }),
    }))
}
