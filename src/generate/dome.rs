//! The layers of one dimension.

use super::{LastSheet, Layer, Tick};
use crate::cubemap::Cubemap;

/// One dimension's layers, lowest first, and the pictures that they share.
#[derive(Clone, Debug, Default)]
pub struct Dome {
    pub layers: Vec<Layer>,
    pub pictures: Vec<Cubemap>,
    /// Spares compressing the same sheet again.
    pub last_sheet: Option<LastSheet>,
}

impl Dome {
    pub(super) fn is_opaque(&self, layer: &Layer) -> bool {
        let has_alpha = match &layer.animation {
            Some(animation) => animation.frames.has_alpha(),
            None => self.pictures[layer.picture].has_alpha(),
        };
        layer.function.is_none() && !has_alpha
    }

    pub(super) fn is_always_covered(&self) -> bool {
        self.layers.iter().any(|layer| layer.always_covers(self.is_opaque(layer)))
    }

    /// Whether it is the simplest sky, and the commonest: one still picture that always covers all.
    pub(super) fn is_one_picture(&self) -> bool {
        let [layer] = &self.layers[..] else { return false };
        layer.function.is_none() && layer.animation.is_none() && self.is_always_covered()
    }

    /// The most layers whose fades let them show at one time.
    pub(super) fn most_at_once(&self) -> usize {
        let shown_at = |tick| {
            let is_shown = |layer: &&Layer| layer.fade.is_none_or(|fade| fade.spans(tick));
            self.layers.iter().filter(is_shown).count()
        };
        // The count rises only when a fade starts.
        let start = |layer: &Layer| layer.fade.map_or(Tick::NOON, |fade| fade.times()[0]);
        self.layers.iter().map(start).map(shown_at).max().unwrap_or(0)
    }
}
