//! How a release reads a pack. Rules ask these questions, and never which release it is.

use super::{Backend, Dialect};

/// One way of loading packs, shared by all the releases that load them alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Loader {
    pub dialect: Dialect,
    pub backends: &'static [Backend],
    /// The `#version` of the game's own shaders, which is the highest that its OpenGL context
    /// promises: 3.2 core up to 1.21.8, then 3.3 core (`Window`).
    pub glsl_version: u32,
    pub imports: Imports,
    /// How `shaders/core/<name>.json` is read, or `None` where pipelines are fixed in code.
    pub program_json: Option<ProgramJson>,
    pub uniforms: Uniforms,
    /// Whether a link error fails the reload. Otherwise it is logged, and that program draws
    /// nothing (`ProgramManager.linkShader`).
    pub link_error_is_fatal: bool,
    /// Whether the interface, entities, text and particles are drawn from one buffer, so that a
    /// draw's first vertex need not be a multiple of 4 (`StagedVertexBuffer.upload`).
    pub shares_vertex_buffers: bool,
    /// Whether the JSON files that are not lenient are read strictly. Otherwise Gson's older reader
    /// lets a few faults through (`StrictJsonParser`).
    pub strict_json: bool,
    pub meta: MetaRules,
    pub post: PostRules,
    pub textures: TextureRules,
}

/// What an import does (`ShaderInstance` up to 1.21.1, then `ShaderManager`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Imports {
    /// Whether `<namespace:file>` is understood. Otherwise the colon, like a capital letter, makes
    /// a bad path, which fails the reload even in an inactive `#if`.
    pub take_namespaces: bool,
    /// Whether every stage file has its imports expanded, even one that nothing uses.
    pub expand_unused_files: bool,
    /// Whether a missing file fails the reload even in an inactive `#if`. Otherwise only an active
    /// import of it does.
    pub missing_is_always_fatal: bool,
    /// The endings of the files below `shaders/` that can be imported.
    pub extensions: &'static [&'static str],
    /// Whether a post effect's shaders may import. Otherwise the line becomes `#error`.
    pub work_in_post_effects: bool,
}

/// How a program's JSON is read (`ShaderInstance`, then `ShaderProgramConfig`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProgramJson {
    /// Whether `vertex` and `fragment` are ids below `shaders/`, as in `minecraft:core/particle`.
    /// Otherwise they are paths below `minecraft`'s `shaders/core/`, as in `particle`.
    pub names_stages_by_id: bool,
    /// Whether comments, single quotes and bare keys pass.
    pub is_lenient: bool,
    /// Whether attributes are bound only if the key `attributes` is there.
    pub needs_attributes: bool,
    /// Whether `blend` is applied. One that is missing, or unlike that of the game's own programs,
    /// overrides the game's blending for this draw and the next (`BlendMode.apply`).
    pub applies_blend: bool,
    pub reads_defines: bool,
}

/// How values reach a shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Uniforms {
    /// Loose, and set only if the program's JSON lists them.
    ListedInJson,
    /// Loose, and listed by the pipeline. For a standard one that it does not list, the game takes
    /// the index for the location, which is right on some drivers only (`GlProgram` in 1.21.5).
    ListedInPipeline,
    /// In blocks. A loose uniform is never set.
    InBlocks,
}

/// What is read from `pack.mcmeta` (`PackMetadataSection`, `OverlayMetadataSection`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MetaRules {
    pub reads_filter: bool,
    /// Whether `overlays` and `supported_formats` are read. Otherwise the root is all there is, and
    /// only an equal `pack_format` is compatible.
    pub reads_overlays: bool,
    /// Whether `min_format` and `max_format` are read, and the older keys held against them.
    pub reads_min_and_max: bool,
    /// Whether a `description` is held against the codec for text (`ComponentSerialization`).
    pub strict_descriptions: bool,
    /// Whether one bad overlay hides the pack. Otherwise it loads with none.
    pub bad_overlay_hides_pack: bool,
}

/// The shape of a post effect's JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PostFormat {
    /// A pass has `name`, `intarget` and `outtarget`, and its program is in `shaders/program/`.
    NamedPrograms,
    /// A pass has `inputs`, `output`, and the id of a `program`.
    ProgramIds,
    /// A pass has `vertex_shader`, `fragment_shader`, and a list of loose `uniforms`.
    LooseUniforms,
    /// A pass has `vertex_shader`, `fragment_shader`, and a map of blocks as `uniforms`.
    Blocks,
}

/// How post effects are loaded (`PostChain`, `PostChainConfig`, `PostPass`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PostRules {
    pub format: PostFormat,
    /// Where effects lie, below a namespace.
    pub folder: &'static str,
    /// Whether comments, single quotes and bare keys pass.
    pub is_lenient: bool,
    /// Whether a reload compiles the passes of every effect, even one that is never run. Otherwise
    /// they compile at first use.
    pub compiles_at_reload: bool,
    /// Whether a pass is a quad with the attribute `Position`. Otherwise it has no attributes.
    pub has_position: bool,
    /// Whether a shader that fails switches the packs off. Otherwise it is not drawn.
    pub bad_shader_is_fatal: bool,
    /// Whether bad JSON or a bad target switches the packs off. Otherwise the effect is skipped.
    pub bad_effect_is_fatal: bool,
    /// The effects whose failure switches the packs off, whatever the two above say.
    pub vital_effects: &'static [&'static str],
    /// Whether a block's `vec3` takes 16 bytes, against std140.
    pub pads_vectors: bool,
}

/// How textures are found (`SpriteResourceLoader`, `AtlasManager`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextureRules {
    /// Whether a picture has to start as a PNG does. Otherwise a JPEG is read too (`PngInfo`).
    pub checks_png_header: bool,
    /// Whether a texture that cannot be decoded fails the reload (`TextureManager.scheduleLoad`).
    pub bad_texture_is_fatal: bool,
    /// Whether comments, single quotes and bare keys pass in `atlases/*.json`.
    pub atlases_are_lenient: bool,
    /// Whether the sun, the moon and the End's flash are sprites of the atlas `celestials`.
    pub has_celestials_atlas: bool,
    /// Whether the beacon's beam and the End portal have folders of their own below
    /// `textures/entity/`, as they do in the jar from 26.1.
    pub has_entity_folders: bool,
    /// The sky's textures that are in no atlas, below `textures/environment/`.
    pub plain_sky_textures: &'static [&'static str],
}
