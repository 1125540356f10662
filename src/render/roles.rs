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
    /// Whether it only writes depth, and so waits for its layer although it does not blend.
    pub is_mask: bool,
    /// The sampler through which it reads a depth, which cannot be filtered.
    pub depth_sampler: Option<&'static str>,
}

/// What is see-through comes after all that is solid, in this order (`LevelRenderer`,
/// `FeatureRenderDispatcher`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layer {
    Shadows,
    Entities,
    Lightning,
    Items,
    Cracks,
    WaterMask,
    Water,
    Particles,
    Clouds,
    Weather,
    /// What shows through walls.
    OnTop,
}

impl Role {
    const fn new(names: &'static [&'static str]) -> Self {
        Self { names, in_phases: &[], layer: Layer::Entities, is_mask: false, depth_sampler: None }
    }

    const fn blended(self, layer: Layer, in_phases: &'static [&'static str]) -> Self {
        Self { layer, in_phases, ..self }
    }

    const fn mask(self, layer: Layer) -> Self {
        Self { layer, is_mask: true, ..self }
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
/// From 26.4 the transparency phases take the clouds as a finished picture.
pub const CLOUD_PICTURE: Role = Role::new(&[]).blended(Layer::Clouds, &["blit_clouds"]);
pub const WEATHER: Role =
    Role::new(&["weather", "weather_no_depth_write"]).blended(Layer::Weather, &["weather"]);

pub const SKIN: Role = Role::new(&["entity_translucent"]).blended(Layer::Entities, &["entity"]);
pub const ARMOUR: Role = Role::new(&["armor_cutout_no_cull"]);
pub const EYES: Role = Role::new(&["eyes"]).blended(Layer::Entities, &["eyes"]);
pub const BOARD: Role = Role::new(&["entity_solid"]);
pub const OUTLINE: Role = Role::new(&["outline_no_cull"]);
pub const OUTLINE_BLIT: Role = Role::new(&["entity_outline_blit"]);
pub const BLOCK: Role = Role::new(&["solid_block", "solid"]);
pub const CLEAR_BLOCK: Role = Role::new(&["translucent_block", "translucent_moving_block"])
    .blended(Layer::Items, &["translucent_block"]);
/// Only the cracks in a see-through block go through the transparency phases.
pub const CRACKS: Role = Role::new(&["crumbling"]).blended(Layer::Cracks, &[]);
pub const BLOCK_OUTLINE: Role =
    Role::new(&["lines_translucent", "lines"]).blended(Layer::Items, &["lines_translucent"]);

pub const SHADOW: Role = Role::new(&["entity_shadow"]).blended(Layer::Shadows, &["entity_shadow"]);
pub const LEAD: Role = Role::new(&["leash"]);
pub const END_PORTAL: Role = Role::new(&["end_portal"]);
pub const END_GATEWAY: Role = Role::new(&["end_gateway"]);
pub const BEAM: Role = Role::new(&["beacon_beam_opaque"]);
pub const BEAM_GLOW: Role =
    Role::new(&["beacon_beam_translucent"]).blended(Layer::Entities, &["beacon_beam"]);
pub const LIGHTNING: Role = Role::new(&["lightning"]).blended(Layer::Lightning, &["lightning"]);
pub const BORDER: Role = Role::new(&["world_border"]).blended(Layer::Weather, &["world_border"]);
/// What keeps the water out of a boat.
pub const WATER_MASK: Role = Role::new(&["water_mask"]).mask(Layer::WaterMask);
/// The dot at an entity's feet while hitboxes are shown, from 1.21.11.
pub const HITBOX_DOT: Role = Role::new(&["debug_points"]);

/// Up to 1.21.11 a dying dragon is drawn twice: what is left of its shape, and then its skin.
pub const DRAGON_SHAPE: Role = Role::new(&["dragon_explosion_alpha"]);
pub const DRAGON_SKIN: Role = Role::new(&["entity_decal"]);
pub const DISSOLVING_DRAGON: Role = Role::new(&["entity_cutout_dissolve"]);
pub const DRAGON_RAYS: Role =
    Role::new(&["dragon_rays"]).blended(Layer::Entities, &["dragon_rays"]);
pub const DRAGON_RAYS_DEPTH: Role = Role::new(&["dragon_rays_depth"]).mask(Layer::Entities);

/// From 26.3 the hand has a depth of its own, which is then laid over the world's.
pub const HAND_DEPTH: Role =
    Role { depth_sampler: Some("InSampler"), ..Role::new(&["integrate_depth"]) };
pub const ITEM: Role =
    Role::new(&["item_cutout", "item_entity_translucent_cull"]).blended(Layer::Items, &[]);
/// From 26.3 an item and its glint are one draw.
pub const ITEM_WITH_GLINT: Role = Role::new(&["item_cutout_glint"]);
pub const GLINT: Role = Role::new(&["glint"]);

pub const PARTICLE: Role = Role::new(&["opaque_particle"]);
pub const FAINT_PARTICLE: Role =
    Role::new(&["translucent_particle"]).blended(Layer::Particles, &["particle"]);

/// From 1.21.11 these draw the sprites into their atlas.
pub const SPRITE_FRAME: Role = Role::new(&["animate_sprite_blit"]);
pub const FADING_SPRITE_FRAME: Role = Role::new(&["animate_sprite_interpolate"]);

pub const PANORAMA: Role = Role::new(&["panorama"]);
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
