//! Each loader, as its changes from the one before.

use super::loader::{
    Imports, Loader, MetaRules, PostFormat, PostRules, ProgramJson, TextureRules, Uniforms,
};
use super::{Backend, Dialect};

const JSON_1_17: ProgramJson = ProgramJson {
    names_stages_by_id: false,
    is_lenient: false,
    needs_attributes: true,
    applies_blend: true,
    reads_defines: false,
};
const JSON_1_20_5: ProgramJson = ProgramJson { needs_attributes: false, ..JSON_1_17 };
const JSON_1_21: ProgramJson = ProgramJson { applies_blend: false, ..JSON_1_20_5 };
const JSON_1_21_2: ProgramJson =
    ProgramJson { names_stages_by_id: true, is_lenient: true, reads_defines: true, ..JSON_1_21 };

pub const V1_17: Loader = Loader {
    dialect: Dialect::MojImport,
    backends: &[Backend::OpenGl],
    glsl_version: 150,
    imports: Imports {
        take_namespaces: false,
        expand_unused_files: false,
        missing_is_always_fatal: false,
        extensions: &[".glsl", ".vsh", ".fsh", ".json"],
        work_in_post_effects: false,
    },
    program_json: Some(JSON_1_17),
    uniforms: Uniforms::ListedInJson,
    link_error_is_fatal: false,
    shares_vertex_buffers: false,
    strict_json: false,
    meta: MetaRules {
        reads_filter: false,
        reads_overlays: false,
        reads_min_and_max: false,
        strict_descriptions: false,
        bad_overlay_hides_pack: false,
    },
    post: PostRules {
        format: PostFormat::NamedPrograms,
        folder: "shaders/post/",
        is_lenient: false,
        compiles_at_reload: false,
        has_position: true,
        bad_shader_is_fatal: false,
        bad_effect_is_fatal: false,
        vital_effects: &["transparency"],
        pads_vectors: false,
    },
    textures: TextureRules {
        checks_png_header: false,
        bad_texture_is_fatal: false,
        atlases_are_lenient: true,
        has_celestials_atlas: false,
        has_entity_folders: false,
        plain_sky_textures: &["sun.png", "moon_phases.png", "end_sky.png"],
    },
};

pub const V1_19: Loader = Loader { meta: MetaRules { reads_filter: true, ..V1_17.meta }, ..V1_17 };

pub const V1_20_2: Loader =
    Loader { meta: MetaRules { reads_overlays: true, ..V1_19.meta }, ..V1_19 };

pub const V1_20_3: Loader = Loader {
    meta: MetaRules { strict_descriptions: true, ..V1_20_2.meta },
    textures: TextureRules { checks_png_header: true, ..V1_20_2.textures },
    ..V1_20_2
};

pub const V1_20_5: Loader = Loader { program_json: Some(JSON_1_20_5), ..V1_20_3 };

pub const V1_21: Loader = Loader { program_json: Some(JSON_1_21), ..V1_20_5 };

pub const V1_21_2: Loader = Loader {
    imports: Imports {
        take_namespaces: true,
        expand_unused_files: true,
        missing_is_always_fatal: true,
        extensions: &[".glsl", ".vsh", ".fsh", ".json"],
        work_in_post_effects: true,
    },
    program_json: Some(JSON_1_21_2),
    link_error_is_fatal: true,
    post: PostRules {
        format: PostFormat::ProgramIds,
        folder: "post_effect/",
        is_lenient: true,
        compiles_at_reload: true,
        bad_shader_is_fatal: true,
        bad_effect_is_fatal: true,
        vital_effects: &[],
        ..V1_21.post
    },
    ..V1_21
};

pub const V1_21_4: Loader =
    Loader { textures: TextureRules { bad_texture_is_fatal: true, ..V1_21_2.textures }, ..V1_21_2 };

pub const V1_21_5: Loader = Loader {
    imports: Imports { extensions: &[".glsl", ".vsh", ".fsh"], ..V1_21_4.imports },
    program_json: None,
    uniforms: Uniforms::ListedInPipeline,
    post: PostRules {
        format: PostFormat::LooseUniforms,
        compiles_at_reload: false,
        bad_shader_is_fatal: false,
        ..V1_21_4.post
    },
    ..V1_21_4
};

pub const V1_21_6: Loader = Loader {
    uniforms: Uniforms::InBlocks,
    strict_json: true,
    post: PostRules {
        format: PostFormat::Blocks,
        is_lenient: false,
        pads_vectors: true,
        ..V1_21_5.post
    },
    textures: TextureRules { atlases_are_lenient: false, ..V1_21_5.textures },
    ..V1_21_5
};

pub const V1_21_9: Loader = Loader {
    glsl_version: 330,
    meta: MetaRules { reads_min_and_max: true, ..V1_21_6.meta },
    post: PostRules { has_position: false, ..V1_21_6.post },
    textures: TextureRules {
        plain_sky_textures: &["sun.png", "moon_phases.png", "end_sky.png", "end_flash.png"],
        ..V1_21_6.textures
    },
    ..V1_21_6
};

pub const V1_21_11: Loader = Loader {
    textures: TextureRules {
        has_celestials_atlas: true,
        plain_sky_textures: &["end_sky.png"],
        ..V1_21_9.textures
    },
    ..V1_21_9
};

pub const V26_1: Loader = Loader {
    meta: MetaRules { bad_overlay_hides_pack: true, ..V1_21_11.meta },
    textures: TextureRules { has_entity_folders: true, ..V1_21_11.textures },
    ..V1_21_11
};

pub const V26_2: Loader = Loader {
    backends: &[Backend::OpenGl, Backend::Vulkan],
    shares_vertex_buffers: true,
    post: PostRules { bad_shader_is_fatal: true, ..V26_1.post },
    ..V26_1
};

pub const V26_3: Loader = Loader {
    dialect: Dialect::Include,
    backends: &[Backend::SpirV],
    imports: Imports {
        expand_unused_files: false,
        missing_is_always_fatal: false,
        extensions: &[".glsl"],
        ..V26_2.imports
    },
    post: PostRules { bad_effect_is_fatal: false, pads_vectors: false, ..V26_2.post },
    ..V26_2
};
