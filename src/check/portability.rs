//! GLSL that loads on the author's machine, and not on every player's.

use super::Effect;
use super::link::{Found, Shader};
use crate::Rule;
use crate::game::Backend;
use crate::glsl::DRAW_PARAMETERS;
use crate::glsl::model::Extension;

/// macOS's OpenGL stops here.
const LAST_ON_MACOS: u32 = 410;

/// Gone from core GLSL, though some drivers keep them.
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

/// Newer than GLSL 330, which is what 26.3 hands to an OpenGL driver.
const NEWER: [&str; 24] = [
    "bitCount",
    "bitfieldExtract",
    "bitfieldInsert",
    "bitfieldReverse",
    "dFdxCoarse",
    "dFdxFine",
    "dFdyCoarse",
    "dFdyFine",
    "findLSB",
    "findMSB",
    "frexp",
    "fwidthCoarse",
    "fwidthFine",
    "ldexp",
    "packHalf2x16",
    "packSnorm4x8",
    "packUnorm4x8",
    "textureGather",
    "textureGatherOffset",
    "textureQueryLevels",
    "textureQueryLod",
    "unpackHalf2x16",
    "unpackSnorm4x8",
    "unpackUnorm4x8",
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

pub fn check(backend: Backend, shader: Shader) -> Vec<Found> {
    let found = match backend {
        Backend::OpenGl => for_drivers(shader),
        Backend::Vulkan => Vec::new(),
        Backend::SpirV => calls(shader, &NEWER)
            .map(|(name, line)| {
                let warning =
                    Rule::NewerFunction.warning(format!("`{name}` is newer than GLSL 330"));
                (warning.note("on OpenGL the game turns every shader back into GLSL 330"), line)
            })
            .collect(),
    };
    let blamed = found.into_iter().filter_map(|(warning, line)| shader.unit.blame(warning, line));
    blamed
        .map(|diagnostic| Found { diagnostic, effect: Effect::SomeDevices, apis: backend.apis() })
        .collect()
}

fn calls<'a>(shader: Shader<'a>, names: &'a [&str]) -> impl Iterator<Item = (&'a String, usize)> {
    let calls = shader.interface.built_in_calls.iter();
    calls.filter(|(name, _)| names.contains(&name.as_str())).map(|(name, line)| (name, *line))
}

fn for_drivers(shader: Shader) -> Vec<(crate::Diagnostic, usize)> {
    let legacy = calls(shader, &LEGACY).map(|(name, line)| {
        let warning = Rule::LegacyFunction.warning(format!("core GLSL has no `{name}`"));
        (warning.hint("use `texture`, `textureLod` or `textureProj`"), line)
    });
    let mut found: Vec<_> = legacy.collect();
    if shader.unit.version > LAST_ON_MACOS {
        let warning =
            Rule::GlslVersion.warning(format!("macOS has no GLSL {}", shader.unit.version));
        found.push((warning.hint(format!("stay at 330, or at most {LAST_ON_MACOS}")), 0));
    }
    for Extension { name, is_required, follows_code, line } in &shader.interface.extensions {
        if *follows_code {
            let warning =
                Rule::Extension.warning("Mesa's drivers refuse an `#extension` that follows code");
            found.push((warning.hint("move it to just after `#version`"), *line));
        } else if name == DRAW_PARAMETERS || (*is_required && !COMMON_EXTENSIONS.contains(&&**name))
        {
            found.push((Rule::Extension.warning(format!("not every driver has `{name}`")), *line));
        }
    }
    found
}
