//! How a draw blends, tests depth and culls.

use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

use crate::pack::program::{Blend, BlendFunction, Factor, Factors};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub blend: Option<BlendState>,
    pub depth: Depth,
    pub two_sided: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Depth {
    #[default]
    Ignored,
    Tested,
    /// Tested and written.
    Written,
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
