//! Declares the game's uniforms as each release has them.

use std::collections::BTreeSet;

use super::import;
use crate::game::Release;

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

/// The game's include whose block has the member `name`.
pub fn include_with(release: &Release, name: &str) -> Option<&'static str> {
    // Other blocks have members of the same names, but none of the sky's pipelines has them.
    let blocks = [
        ("DynamicTransforms", "dynamictransforms"),
        ("Fog", "fog"),
        ("Globals", "globals"),
        ("Projection", "projection"),
    ];
    blocks.into_iter().find_map(|(block, include)| {
        release.block(block)?.members.iter().any(|member| member.name == name).then_some(include)
    })
}
