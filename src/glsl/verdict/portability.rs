//! GLSL that loads on the author's driver, and not on every player's.

use super::objection::{Objection, Who};
use crate::Rule;
use crate::glsl::model::Interface;
use crate::glsl::preprocess::{DRAW_PARAMETERS, mesa_offers};

/// macOS's OpenGL stops here (Godlander/objmc#111).
const LAST_ON_MACOS: u32 = 410;

/// Gone from core GLSL, though some drivers keep them (bradleyq/mc_vanilla_shaders#3).
const LEGACY: [&str; 10] = [
    "shadow2D",
    "shadow2DProj",
    "texture1D",
    "texture2D",
    "texture2DLod",
    "texture2DProj",
    "texture2DProjLod",
    "texture3D",
    "textureCube",
    "textureCubeLod",
];

/// Part of OpenGL 4.1, and so on every desktop that runs the game.
const COMMON_EXTENSIONS: [&str; 8] = [
    "GL_ARB_explicit_attrib_location",
    "GL_ARB_gpu_shader5",
    "GL_ARB_sample_shading",
    "GL_ARB_separate_shader_objects",
    "GL_ARB_shader_bit_encoding",
    "GL_ARB_texture_gather",
    "GL_ARB_texture_query_lod",
    "GL_ARB_uniform_buffer_object",
];

pub fn objections(interface: &Interface, version: u32) -> Vec<Objection> {
    let mut found = Vec::new();
    for (name, &line) in &interface.built_in_calls {
        if LEGACY.contains(&name.as_str()) {
            let warning = Rule::LegacyFunction
                .warning(format!("core GLSL has no `{name}`"))
                .hint("use `texture`, `textureLod` or `textureProj`");
            found.push(Objection::new(warning, line, Who::SomeDrivers));
        }
    }
    if version > LAST_ON_MACOS {
        let warning = Rule::GlslVersion
            .warning(format!("macOS has no GLSL {version}"))
            .hint(format!("stay at 330, or at most {LAST_ON_MACOS}"));
        found.push(Objection::new(warning, 0, Who::MacOs));
    }
    for extension in interface.extensions.iter().filter(|extension| !extension.follows_code) {
        let name = extension.name.as_str();
        // Mesa's drivers for real GPUs have more of the common extensions than its software one.
        let is_common = name.starts_with("GL_ARB_") || name.starts_with("GL_KHR_");
        if extension.is_required && !is_common && !mesa_offers(name) {
            let error = Rule::Extension.error(format!("not every driver has `{name}`"));
            found.push(Objection::new(error, extension.line, Who::Mesa));
        } else if name == DRAW_PARAMETERS
            || (extension.is_required && !COMMON_EXTENSIONS.contains(&name))
        {
            let warning = Rule::Extension.warning(format!("not every driver has `{name}`"));
            found.push(Objection::new(warning, extension.line, Who::SomeDrivers));
        }
    }
    found
}
