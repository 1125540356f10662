//! How a draw blends, tests depth and culls.

use wgpu::{BlendComponent, BlendFactor, BlendState};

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
