//! The one table of what changes between releases, from the game's own files and release notes.

use super::change::Change::{
    self, Folds, Moves, Needs, Renames, RenamesMember, RenamesUniform, Rewords, Run, Unfolds,
};
use super::reviews;
use crate::port::programs::fold::Folded;
use crate::port::programs::json;
use crate::port::{
    blocks, dialect, effects, fog, gaps, locations, parts, post, supply, terrain, text, uniforms,
    varyings,
};

/// What it takes to get to one release from the one before, and back.
pub struct Step {
    pub release: &'static str,
    /// What moves files about. The pack's own includes and blocks are brought in line after these.
    pub first: &'static [Change],
    pub then: &'static [Change],
    /// What this release alone needs, and later ones are not given.
    pub only_here: &'static [Change],
    pub back_first: &'static [Change],
    pub back_then: &'static [Change],
}

const NOTHING: Step =
    Step { release: "", first: &[], then: &[], only_here: &[], back_first: &[], back_then: &[] };

const TEXT: &[Folded] = &[
    Folded { name: "rendertype_text", flags: &[], follows: None },
    Folded {
        name: "rendertype_text_see_through",
        flags: &["IS_SEE_THROUGH"],
        follows: Some("rendertype_text"),
    },
    Folded {
        name: "rendertype_text_intensity",
        flags: &["IS_GRAYSCALE"],
        follows: Some("rendertype_text"),
    },
    Folded {
        name: "rendertype_text_intensity_see_through",
        flags: &["IS_GRAYSCALE", "IS_SEE_THROUGH"],
        follows: Some("rendertype_text_see_through"),
    },
];

const TEXT_BACKGROUND: &[Folded] = &[
    Folded { name: "rendertype_text_background", flags: &[], follows: None },
    Folded {
        name: "rendertype_text_background_see_through",
        flags: &["IS_SEE_THROUGH"],
        follows: Some("rendertype_text_background"),
    },
];

/// Brings the stages in line with what each pipeline supplies, and with each other.
const CONFORM: [Change; 2] = [Run(varyings::feed), Run(supply::guard)];

pub static STEPS: &[Step] = &[
    Step { release: "1.18.2", first: &[Run(fog::add_shape), Run(json::update)], ..NOTHING },
    Step {
        release: "1.20",
        first: &[Needs(reviews::GUI_FILLS), Needs(reviews::GUI_RANGE)],
        ..NOTHING
    },
    Step {
        release: "1.20.5",
        first: &[
            Run(post::reviews::keep_lost_programs),
            Run(fog::drop_matrix),
            Rewords("IViewRotMat *", ""),
            Needs(reviews::VIEW_ROTATION),
            Needs(reviews::VIEW_SPACE),
            Run(uniforms::drop_view_rotation),
            Moves("position_tex_color_normal", "rendertype_clouds"),
            Run(json::update),
        ],
        then: &[Run(varyings::feed)],
        ..NOTHING
    },
    Step {
        release: "1.21",
        first: &[
            Moves("position_color_tex", "position_tex_color"),
            Moves("rendertype_glint_direct", "rendertype_glint"),
            Run(json::update),
        ],
        ..NOTHING
    },
    Step {
        release: "1.21.2",
        first: &[
            Run(post::ids::convert),
            RenamesUniform("ChunkOffset", "ModelOffset"),
            Needs(reviews::TEXTURED_GUI),
            Needs(reviews::CLOUD_TEXTURE),
            Needs(reviews::SKY_SPACE),
            Moves("rendertype_entity_translucent_cull", "rendertype_item_entity_translucent_cull"),
            Moves("rendertype_entity_glint_direct", "rendertype_entity_glint"),
            Moves("position_tex", "position_tex_color"),
            Run(effects::tint_interface),
            Run(json::update),
        ],
        then: &[Run(dialect::put_version_first), Run(varyings::take_in_light), Run(varyings::feed)],
        ..NOTHING
    },
    Step {
        release: "1.21.5",
        first: &[
            Run(post::loose::convert),
            Run(uniforms::count_portal_layers),
            Run(json::dissolve),
        ],
        then: &[Run(dialect::put_version_first), Run(varyings::feed), Run(supply::guard)],
        ..NOTHING
    },
    Step {
        release: "1.21.6",
        first: &[
            Run(post::inputs::replace_lost_uniforms),
            Run(post::blocks::convert),
            Needs(reviews::GUI_DEPTH),
            Needs(reviews::SKY_PROGRAMS),
            Needs(reviews::CLOUD_FACES),
            Run(uniforms::drop_cloud_vertices),
            Moves("position", "sky"),
            Moves("position", "stars"),
            Run(fog::split),
        ],
        then: &[Run(blocks::gather), Run(varyings::feed), Run(supply::guard)],
        ..NOTHING
    },
    Step {
        release: "1.21.9",
        first: &[Run(post::vertices::draw_triangles), Needs(reviews::SUN_QUAD)],
        then: &CONFORM,
        back_then: &CONFORM,
        back_first: &[Run(post::vertices::follow_screen_shader)],
        ..NOTHING
    },
    Step {
        release: "1.21.11",
        first: &[
            Needs(reviews::ATLASES),
            Moves("terrain", "block"),
            Run(uniforms::read_line_width),
        ],
        then: &[Run(terrain::use_chunk_section), Run(varyings::feed)],
        back_first: &[Run(terrain::use_dynamic_transforms)],
        back_then: &CONFORM,
        ..NOTHING
    },
    Step {
        release: "26.1",
        first: &[
            Needs(reviews::ITEMS),
            Needs(reviews::LIGHTMAP),
            Needs(reviews::TEXT_LIGHT),
            Moves("rendertype_item_entity_translucent_cull", "item"),
            Moves("rendertype_translucent_moving_block", "block"),
            RenamesMember("DarkenWorldFactor", "BossOverlayWorldDarkeningFactor"),
            Run(uniforms::sample_lightmap),
        ],
        then: &CONFORM,
        back_first: &[
            Needs(reviews::ITEMS_BACK),
            Moves("item", "rendertype_item_entity_translucent_cull"),
            Moves("block", "rendertype_translucent_moving_block"),
            RenamesMember("BossOverlayWorldDarkeningFactor", "DarkenWorldFactor"),
        ],
        back_then: &CONFORM,
        ..NOTHING
    },
    Step {
        release: "26.2",
        first: &[
            Run(post::reviews::tell_of_depth),
            Run(post::inputs::supply_samplers),
            Rewords(
                "-ProjMat[3].z / ((gl_FragCoord.z) * -2.0 + 1.0 - ProjMat[2].z)",
                "1.0 / gl_FragCoord.w",
            ),
            Needs(reviews::DEPTH),
            Run(text::tell_of_new_draws),
            Folds("text", TEXT),
            Folds("text_background", TEXT_BACKGROUND),
            Run(dialect::suit_shaderc),
            Run(dialect::put_version_first),
        ],
        then: &[
            Run(blocks::gather),
            Run(text::read_grayscale),
            Run(varyings::take_in_light),
            Run(varyings::feed),
            Run(supply::guard),
        ],
        only_here: &[
            Run(post::vertices::copy_shared_stages),
            Run(parts::take_apart),
            Run(gaps::close),
        ],
        back_first: &[
            Run(post::reviews::tell_of_depth),
            Needs(reviews::DEPTH),
            Needs(reviews::GUI_TEXT_BACK),
            Unfolds("text", TEXT),
            Unfolds("text_background", TEXT_BACKGROUND),
        ],
        back_then: &CONFORM,
    },
    Step {
        release: "26.3",
        first: &[
            Run(post::reviews::drop_lost_effects),
            Run(post::blocks::keep_offsets),
            Moves("rendertype_clouds", "clouds"),
            Moves("rendertype_world_border", "world_border"),
            Run(dialect::suit_shaderc),
            Run(dialect::to_include),
        ],
        then: &[
            Run(blocks::gather),
            Run(terrain::allow_multidraw),
            Run(effects::add_glint),
            Run(effects::add_transparency_phases),
            Run(varyings::feed),
            Run(supply::guard),
            Run(gaps::free_shared_locations),
            Run(locations::assign),
        ],
        back_first: &[
            Run(post::reviews::drop_lost_effects),
            Run(locations::match_names),
            Moves("clouds", "rendertype_clouds"),
            Moves("world_border", "rendertype_world_border"),
            Run(effects::remove_transparency_phases),
            Run(dialect::to_moj_import),
            Run(terrain::without_multidraw),
        ],
        back_then: &CONFORM,
        ..NOTHING
    },
    Step {
        release: "26.4",
        first: &[
            Run(post::vertices::follow_screen_shader),
            Renames("OIT_COEFF_COUNT", "OIT_NUMBER_OF_DEPTH_BINS"),
            Renames("OIT_COEFF_ATTACHMENT_COUNT", "OIT_TRANSMITTANCE_TARGET_COUNT"),
            Moves("screenquad", "screentriangle"),
            Needs(reviews::OCCLUDER),
            Run(text::define_lost_flags),
        ],
        then: &[
            Run(terrain::unpack_vertices),
            Run(varyings::feed),
            Run(supply::guard),
            Run(locations::assign),
        ],
        back_first: &[
            Run(post::vertices::follow_screen_shader),
            Moves("screentriangle", "screenquad"),
            Run(text::define_new_flag),
        ],
        back_then: &[Run(varyings::feed), Run(supply::guard), Run(locations::assign)],
        ..NOTHING
    },
];
