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

/// Shaders are told the world's age only within this span, which is 24000 ticks (`GameTime`).
const CLOCK_SPAN: Duration = Duration::from_secs(20 * 60);

/// Frames of one length that follow one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Run {
    /// When the first of them starts.
    pub start: Duration,
    pub length: Duration,
    pub frames: u32,
}

impl Animation {
    /// How long it takes to show every frame once.
    pub(super) fn length(&self) -> Duration {
        self.lengths.iter().sum()
    }

    /// How often it plays before the shaders' clock starts again. It is a whole number, so that the
    /// animation does not jump at that moment.
    pub(super) fn loops(&self) -> f32 {
        CLOCK_SPAN.div_duration_f32(self.length()).round().max(1.0)
    }

    /// How fast it plays in the game, where 1 is its own pace.
    pub(super) fn speed(&self) -> f32 {
        self.loops() * self.length().div_duration_f32(CLOCK_SPAN)
    }

    pub(super) fn runs(&self) -> Vec<Run> {
        let mut start = Duration::ZERO;
        let mut runs = Vec::new();
        for lengths in self.lengths.chunk_by(|one, next| one == next) {
            let run = Run { start, length: lengths[0], frames: lengths.len() as u32 };
            start += run.length * run.frames;
            runs.push(run);
        }
        runs
    }
}
