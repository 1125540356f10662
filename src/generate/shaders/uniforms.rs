//! Declares the game's uniforms as each release has them.

use std::collections::BTreeSet;

use super::includes::import;
use crate::game::{Backend, Block, Member, Release};
use crate::generate::abilities;

pub const SAMPLER: &str = "Sampler0";

/// The lines that declare `names`. A name that the release does not have is passed over.
///
/// Blocks come from the game's includes, since a copy with a stale layout would read wrong bytes.
pub fn declare(release: &Release, names: &[&str]) -> String {
    let mut lines = BTreeSet::new();
    for &name in names {
        if name == SAMPLER {
            lines.insert(format!("uniform sampler2D {SAMPLER};\n"));
        } else if let Some(uniform) = release.loose_uniform(name) {
            lines.insert(format!("uniform {} {name};\n", uniform.ty));
        } else if let Some(include) = include_with(release, name) {
            lines.insert(import(release, "minecraft", include));
        }
    }
    lines.into_iter().collect()
}

/// As [`declare`], for members of the fog in a shader that only some back ends let read them.
///
/// Where Vulkan would refuse the block, it is written out under a macro's name. Tools that search a
/// shader's text without heeding `#if` would take an import for a use on Vulkan too.
pub fn declare_fog(release: &Release, names: &[&str]) -> String {
    let is_refused = |&backend: &Backend| !abilities::sun_sees_fog_on(release, backend);
    let is_wanted = |block: &&Block| names.iter().any(|name| block.member(name).is_some());
    let block = release.block("Fog").filter(is_wanted);
    let Some(block) = block.filter(|_| release.loader.backends.iter().any(is_refused)) else {
        return declare(release, names);
    };
    let line = |member: &Member| format!("    {} {};\n", member.ty, member.name);
    let members: String = block.members.iter().map(line).collect();
    format!("#define SW_FOG_BLOCK Fog\nlayout(std140) uniform SW_FOG_BLOCK {{\n{members}}};\n")
}

/// The game's include whose block has the member `name`.
pub fn include_with(release: &Release, name: &str) -> Option<&'static str> {
    // Other blocks have members of the same names, but none of the sky's pipelines has them.
    let blocks = [
        ("DynamicTransforms", "dynamictransforms"),
        ("Fog", "fog"),
        ("Globals", "globals"),
        ("Projection", "projection"),
    ];
    blocks
        .into_iter()
        .find_map(|(block, include)| release.block(block)?.member(name).and(Some(include)))
}
