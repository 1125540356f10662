//! How a draw blends, tests depth and culls.

use wgpu::{
    BlendComponent, BlendFactor, BlendOperation, BlendState, PrimitiveTopology, TextureFormat,
};

use super::gpu::COLOR;
use crate::game::tables::{Channels, DepthTest};
use crate::game::{Blend, BlendFunction, Factor, Factors, Release};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub blend: Option<BlendState>,
    pub depth: DepthTest,
    pub writes_depth: bool,
    /// Towards the eye: by the slope, and by a constant.
    pub depth_bias: [u8; 2],
    pub two_sided: bool,
    pub channels: Channels,
    pub topology: PrimitiveTopology,
    pub output: Output,
}

/// What is drawn into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Output {
    Screen,
    /// As the screen, with no depth.
    Flat,
    /// The targets of the three transparency phases.
    Bounds,
    Bins,
    Sum,
}

impl Output {
    pub fn formats(self) -> &'static [TextureFormat] {
        match self {
            Self::Screen | Self::Flat => &[COLOR],
            Self::Bounds => &[TextureFormat::Rgba32Float],
            Self::Bins => &[TextureFormat::Rgba16Float; 2],
            Self::Sum => &[TextureFormat::Rgba16Float],
        }
    }
}

impl State {
    pub const PLAIN: Self = Self {
        blend: None,
        depth: DepthTest::Off,
        writes_depth: false,
        depth_bias: [0; 2],
        two_sided: false,
        channels: Channels::All,
        topology: PrimitiveTopology::TriangleList,
        output: Output::Screen,
    };

    /// The state of one of the game's pipelines, from 1.21.6.
    pub fn of(release: &Release, pipeline: &str, output: Output) -> Option<Self> {
        let state = release.state(pipeline)?;
        Some(Self {
            blend: state.blend.map(blend_state),
            depth: state.depth,
            writes_depth: state.writes_depth && state.depth != DepthTest::Off,
            depth_bias: state.depth_bias,
            two_sided: state.two_sided,
            channels: state.channels,
            topology: if state.draws_points {
                PrimitiveTopology::PointList
            } else {
                PrimitiveTopology::TriangleList
            },
            output,
        })
    }
}

pub const TRANSLUCENT: BlendState = BlendState::ALPHA_BLENDING;

/// How the game adds the sun, the moon and the stars.
pub const OVERLAY: BlendState = BlendState {
    color: BlendComponent {
        src_factor: BlendFactor::SrcAlpha,
        dst_factor: BlendFactor::One,
        ..BlendComponent::REPLACE
    },
    alpha: BlendComponent::REPLACE,
};

/// The `blend` of a program's JSON, in a release that applies it. With none, the program is opaque.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListedBlend(pub Option<Blend>);

fn blend_state(blend: Blend) -> BlendState {
    let component = |Factors { source, destination }| {
        let (operation, has_factors) = match blend.function {
            BlendFunction::Add => (BlendOperation::Add, true),
            BlendFunction::Subtract => (BlendOperation::Subtract, true),
            BlendFunction::ReverseSubtract => (BlendOperation::ReverseSubtract, true),
            BlendFunction::Min => (BlendOperation::Min, false),
            BlendFunction::Max => (BlendOperation::Max, false),
        };
        let [src_factor, dst_factor] = match [factor(source), factor(destination)] {
            _ if !has_factors => [BlendFactor::One; 2],
            [Some(source), Some(destination)] => [source, destination],
            _ => [TRANSLUCENT.color.src_factor, TRANSLUCENT.color.dst_factor],
        };
        BlendComponent { src_factor, dst_factor, operation }
    };
    BlendState {
        color: component(blend.color),
        alpha: component(blend.alpha.unwrap_or(blend.color)),
    }
}

fn factor(factor: Factor) -> Option<BlendFactor> {
    Some(match factor {
        Factor::Zero => BlendFactor::Zero,
        Factor::One => BlendFactor::One,
        Factor::SourceColor => BlendFactor::Src,
        Factor::OneMinusSourceColor => BlendFactor::OneMinusSrc,
        Factor::DestinationColor => BlendFactor::Dst,
        Factor::OneMinusDestinationColor => BlendFactor::OneMinusDst,
        Factor::SourceAlpha => BlendFactor::SrcAlpha,
        Factor::OneMinusSourceAlpha => BlendFactor::OneMinusSrcAlpha,
        Factor::DestinationAlpha => BlendFactor::DstAlpha,
        Factor::OneMinusDestinationAlpha => BlendFactor::OneMinusDstAlpha,
        Factor::Unknown => return None,
    })
}

/// A program's `blend` takes over from the game's own whenever it differs from the last program's,
/// and holds until the game next changes its blending. See the class `BlendMode`.
pub struct Blending {
    games: Option<BlendState>,
    listed: ListedBlend,
    in_effect: Option<BlendState>,
}

impl Default for Blending {
    fn default() -> Self {
        Self { games: None, listed: ListedBlend(Some(Blend::GAMES)), in_effect: None }
    }
}

impl Blending {
    /// What a draw is blended with, when the game asks for `games`.
    pub fn next(
        &mut self,
        games: Option<BlendState>,
        listed: Option<ListedBlend>,
    ) -> Option<BlendState> {
        if games != self.games {
            (self.games, self.in_effect) = (games, games);
        }
        if let Some(listed) = listed.filter(|&listed| listed != self.listed) {
            (self.listed, self.in_effect) = (listed, listed.0.map(blend_state));
        }
        self.in_effect
    }
}
