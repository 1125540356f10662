//! The ways in which the game compiles shaders and joins them up.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::Serialize;

/// A graphics API that a player may run the game on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub enum Api {
    #[serde(rename = "OpenGL")]
    OpenGl,
    Vulkan,
}

impl Api {
    pub const BOTH: [Self; 2] = [Self::OpenGl, Self::Vulkan];

    pub fn name(self) -> &'static str {
        match self {
            Self::OpenGl => "OpenGL",
            Self::Vulkan => "Vulkan",
        }
    }
}

impl Display for Api {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Api {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let api = Self::BOTH.into_iter().find(|api| api.name().eq_ignore_ascii_case(text));
        api.ok_or("expected `opengl` or `vulkan`")
    }
}

/// Up to 26.2 the player's choice of graphics API decides. From 26.3 both APIs load shaders alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Backend {
    /// The driver compiles, and matches by name.
    OpenGl,
    /// 26.2's Vulkan: shaderc compiles, and the game renumbers locations by name.
    Vulkan,
    /// shaderc compiles for either API, and locations are written out.
    SpirV,
}

impl Backend {
    /// The graphics APIs that load shaders this way.
    pub fn apis(self) -> &'static [Api] {
        match self {
            Self::OpenGl => &[Api::OpenGl],
            Self::Vulkan => &[Api::Vulkan],
            Self::SpirV => &Api::BOTH,
        }
    }

    /// Whether shaderc compiles the pack's text, so that all players get the same verdict.
    /// Otherwise the player's driver does.
    pub fn uses_shaderc(self) -> bool {
        self != Self::OpenGl
    }

    /// Whether a driver links the two stages as GLSL, and so holds their declarations together.
    pub fn driver_links(self) -> bool {
        self == Self::OpenGl
    }

    /// Whether, for players on OpenGL, SPIRV-Cross turns the result into GLSL 330 for the driver.
    pub fn cross_compiles(self) -> bool {
        self == Self::SpirV
    }

    /// Whether every input and output needs a location, and the stages are matched by those.
    pub fn links_by_location(self) -> bool {
        self == Self::SpirV
    }

    /// Whether the game overwrites locations, numbering only what each stage declares (MC-308344).
    pub fn renumbers_locations(self) -> bool {
        self == Self::Vulkan
    }

    /// Whether declaring an attribute, a block or a sampler that the pipeline lacks fails the
    /// reload, even if it is never used.
    pub fn refuses_unsupplied(self) -> bool {
        self != Self::OpenGl
    }

    /// Whether the game holds an attribute's type against the vertex format, and a varying's against
    /// the other stage.
    pub fn checks_types(self) -> bool {
        self == Self::SpirV
    }

    /// The shapes that a sampler may have, as in `sampler2D`, or `None` if any will do.
    pub fn sampler_shapes(self) -> Option<&'static [&'static str]> {
        match self {
            Self::OpenGl => None,
            Self::Vulkan => Some(&["2D", "Cube"]),
            Self::SpirV => Some(&["2D", "Cube", "2DRect"]),
        }
    }

    /// The blocks that any shader may read, whatever its pipeline declares.
    pub fn free_blocks(self) -> &'static [&'static str] {
        match self {
            Self::OpenGl => &["Fog", "Globals", "Lighting", "Projection"],
            Self::Vulkan | Self::SpirV => &[],
        }
    }

    /// The macros that some players' devices define and others do not.
    pub fn device_macros(self) -> &'static [&'static str] {
        match self {
            Self::OpenGl | Self::Vulkan => &[],
            Self::SpirV => &[
                DEPTH_FROM_ZERO,
                "RENDERPEARL_EXPLICIT_DEPTH_INVARIANCE",
                "RENDERPEARL_INSTANCE_INDEX_INCLUDES_BASE_INSTANCE",
            ],
        }
    }

    /// What every shader gets besides its pipeline's defines.
    pub fn defines(self) -> &'static [&'static str] {
        match self {
            Self::OpenGl | Self::SpirV => &[],
            Self::Vulkan => &["gl_VertexID=gl_VertexIndex", "gl_InstanceID=gl_InstanceIndex"],
        }
    }
}

/// Defined where clip space runs from 0 to 1 in depth.
pub const DEPTH_FROM_ZERO: &str = "RENDERPEARL_DEPTH_IS_ZERO_TO_ONE";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stage {
    Vertex,
    Fragment,
}

impl Stage {
    pub const BOTH: [Self; 2] = [Self::Vertex, Self::Fragment];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Vertex => ".vsh",
            Self::Fragment => ".fsh",
        }
    }

    pub fn of_path(path: &str) -> Option<Self> {
        Self::BOTH.into_iter().find(|stage| path.ends_with(stage.extension()))
    }
}
