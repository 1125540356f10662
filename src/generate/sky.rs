//! A sky, as the generator is given it.

use glam::Vec3;

use super::dome::Dome;
use super::{Animation, Blend, Bodies, Compression, Function, Layer, Settings};
use crate::Diagnostic;
use crate::game::Releases;

/// Everything that goes into a pack.
#[derive(Clone, Debug)]
pub struct Sky {
    pub description: String,
    /// They follow one another. There is at least one, and at most one has no overlays.
    pub releases: Releases,
    pub settings: Settings,
    pub overworld: Dome,
    pub end: Dome,
    pub bodies: Bodies,
    pub compression: Compression,
    /// Whether to make a data pack too.
    pub has_datapack: bool,
}

impl Sky {
    /// Points an `error` from the check of its pack at a layer's own `.glsl` file, if it is there.
    pub(crate) fn explain(&self, error: Diagnostic) -> Diagnostic {
        for (index, layer) in self.layers().enumerate() {
            if let Some(function) = &layer.function
                && let Some(own) = function.explain(index, &error)
            {
                return own;
            }
        }
        let mut functions = self.layers().filter_map(|layer| layer.function.as_ref());
        functions.find_map(Function::unclosed_brace).unwrap_or(error)
    }

    /// The Overworld's layers, and then the End's.
    pub(super) fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.overworld.layers.iter().chain(&self.end.layers)
    }

    pub(crate) fn has_functions(&self) -> bool {
        self.layers().any(|layer| layer.function.is_some())
    }

    pub(super) fn animations(&self) -> impl Iterator<Item = &Animation> {
        self.layers().filter_map(|layer| layer.animation.as_ref())
    }

    pub(crate) fn has_animations(&self) -> bool {
        self.animations().next().is_some()
    }

    /// Whether the game's own sky has to go. The sun's draw can only add to what is on the screen.
    pub(super) fn hides_game_sky(&self) -> bool {
        let layers_only_add = self.overworld.layers.iter().all(|layer| layer.blend == Blend::Add);
        !layers_only_add || self.bodies.any_is_solid()
    }

    /// Whether the shaders have to paint a copy of the game's sky beneath the Overworld's layers.
    pub(super) fn needs_backdrop(&self) -> bool {
        self.hides_game_sky() && !self.overworld.is_always_covered()
    }

    /// What each of the Overworld's layers is multiplied by at night.
    pub(super) fn moonlit_tints(&self, follows_daylight: bool) -> Vec<Vec3> {
        let dome = &self.overworld;
        let darkens = follows_daylight && dome.never_fades();
        let tint = |layer| if darkens { dome.moonlit_tint(layer) } else { Vec3::ONE };
        dome.layers.iter().map(tint).collect()
    }
}
