//! The ways in which the game compiles shaders and joins them up.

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
    pub fn apis(self) -> &'static [&'static str] {
        match self {
            Self::OpenGl => &["OpenGL"],
            Self::Vulkan => &["Vulkan"],
            Self::SpirV => &["OpenGL", "Vulkan"],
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
            Self::OpenGl => &[],
            Self::Vulkan => {
                &["VULKAN=100", "gl_VertexID=gl_VertexIndex", "gl_InstanceID=gl_InstanceIndex"]
            }
            Self::SpirV => &["VULKAN=100"],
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
