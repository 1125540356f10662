//! A layer that moves: its frames, and how long each shows.

use std::time::Duration;

use crate::cubemap::Frames;

#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    /// There are at least two.
    pub frames: Frames,
    /// One for each frame. None is zero.
    pub lengths: Vec<Duration>,
    /// Whether each frame blends into the next.
    pub cross_fade: bool,
}
