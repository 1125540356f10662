//! The kinds of things that are drawn beyond the sky, and the game's pipeline for each.

use super::state::{Output, State};
use crate::game::Release;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Role {
    /// Its pipeline's names through the releases. The first that a release has is the one.
    names: &'static [&'static str],
    /// Likewise for what follows `oit_accumulate_` and the other phases, from 26.3.
    in_phases: &'static [&'static str],
    /// Where it goes if its pipeline blends.
    pub layer: Layer,
}

/// What is see-through comes after all that is solid, in this order (`LevelRenderer`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layer {
    Entities,
    Items,
    Water,
    Particles,
    Clouds,
    Weather,
    /// What shows through walls.
    OnTop,
}

impl Role {
    const fn new(names: &'static [&'static str]) -> Self {
        Self { names, in_phases: &[], layer: Layer::Entities }
    }

    const fn blended(self, layer: Layer, in_phases: &'static [&'static str]) -> Self {
        Self { layer, in_phases, ..self }
    }

    /// The pipeline that plays it in `release`, and that pipeline's state.
    pub fn cast(self, release: &Release) -> Option<(&'static str, State)> {
        self.names.iter().find_map(|&name| Some((name, State::of(release, name, Output::Screen)?)))
    }

    /// Its pipeline in a transparency phase, whose names start with `prefix`.
    pub fn pipeline_in_phase(self, release: &Release, prefix: &str) -> Option<String> {
        let mut names = self.in_phases.iter().map(|name| format!("{prefix}{name}"));
        names.find(|name| release.pipeline(name).is_some())
    }
}

pub const LIGHTMAP: Role = Role::new(&["lightmap"]);
// Improved Fog is on by default where there is such a setting.
pub const TERRAIN: Role = Role::new(&["solid_terrain_improved_fog", "solid_terrain", "solid"]);
pub const WATER: Role =
    Role::new(&["translucent_terrain_improved_fog", "translucent_terrain", "translucent"])
        .blended(Layer::Water, &["terrain_improved_fog", "terrain"]);
pub const CLOUDS: Role = Role::new(&["clouds"]).blended(Layer::Clouds, &["clouds"]);
pub const WEATHER: Role =
    Role::new(&["weather", "weather_no_depth_write"]).blended(Layer::Weather, &["weather"]);

pub const SKIN: Role = Role::new(&["entity_translucent"]).blended(Layer::Entities, &["entity"]);
pub const ARMOUR: Role = Role::new(&["armor_cutout_no_cull"]);
pub const EYES: Role = Role::new(&["eyes"]).blended(Layer::Entities, &["eyes"]);
pub const BOARD: Role = Role::new(&["entity_solid"]);
pub const OUTLINE: Role = Role::new(&["outline_no_cull"]);
pub const OUTLINE_BLIT: Role = Role::new(&["entity_outline_blit"]);
pub const BLOCK: Role = Role::new(&["solid_block", "solid"]);
pub const BLOCK_OUTLINE: Role =
    Role::new(&["lines_translucent", "lines"]).blended(Layer::Items, &["lines_translucent"]);

pub const ITEM: Role =
    Role::new(&["item_cutout", "item_entity_translucent_cull"]).blended(Layer::Items, &[]);
/// From 26.3 an item and its glint are one draw.
pub const ITEM_WITH_GLINT: Role = Role::new(&["item_cutout_glint"]);
pub const GLINT: Role = Role::new(&["glint"]);

pub const PARTICLE: Role = Role::new(&["opaque_particle"]);
pub const FAINT_PARTICLE: Role =
    Role::new(&["translucent_particle"]).blended(Layer::Particles, &["particle"]);

pub const FILL: Role = Role::new(&["gui"]);
pub const SPRITE: Role = Role::new(&["gui_textured"]);
pub const ITEM_SPRITE: Role = Role::new(&["gui_textured_premultiplied_alpha"]);
pub const CROSSHAIR: Role = Role::new(&["crosshair"]);

/// Text has one pipeline for a font in colour, and one for a font in greyscale.
#[derive(Clone, Copy)]
pub struct TextRoles {
    pub color: Role,
    pub grey: Role,
}

pub const GUI_TEXT: TextRoles = TextRoles {
    color: Role::new(&["gui_text", "text"]),
    grey: Role::new(&["gui_text_grayscale", "gui_text_intensity", "text_intensity"]),
};
pub const WORLD_TEXT: TextRoles = TextRoles {
    color: Role::new(&["text"]).blended(Layer::Entities, &["text"]),
    grey: Role::new(&["text_grayscale", "text_intensity"])
        .blended(Layer::Entities, &["text_grayscale"]),
};
pub const SIGN_TEXT: TextRoles = TextRoles {
    color: Role::new(&["text_polygon_offset"]).blended(Layer::Entities, &["text_polygon_offset"]),
    grey: Role::new(&["text_grayscale_polygon_offset", "text_intensity"])
        .blended(Layer::Entities, &["text_grayscale_polygon_offset"]),
};
pub const SEE_THROUGH_TEXT: TextRoles = TextRoles {
    color: Role::new(&["text_see_through"]).blended(Layer::OnTop, &[]),
    grey: Role::new(&["text_grayscale_see_through", "text_intensity_see_through"])
        .blended(Layer::OnTop, &[]),
};
/// Behind a text display, up to 26.2.
pub const TEXT_BACKGROUND: Role = Role::new(&["text_background"]);
pub const SEE_THROUGH_BACKGROUND: Role =
    Role::new(&["text_background_see_through"]).blended(Layer::OnTop, &[]);
