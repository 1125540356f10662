//! The JSON that describes a program, in the releases that set only the uniforms that it lists.

use std::collections::BTreeSet;

use glam::{Mat3, Mat4};
use serde_json::{Value, json};

use super::uniforms::SAMPLER;
use crate::game::Release;

/// The JSON for `shader`, whose stages read `reads`. `None` if the release has no such files.
pub fn json(release: &Release, shader: &str, reads: &BTreeSet<&str>) -> Option<String> {
    let rules = release.loader.program_json?;
    let stage =
        if rules.names_stages_by_id { format!("minecraft:core/{shader}") } else { shader.into() };
    let samplers = reads.get(SAMPLER).map(|name| json!({ "name": name }));
    let mut program = json!({
        "vertex": stage,
        "fragment": stage,
        "samplers": samplers.into_iter().collect::<Value>(),
        "uniforms": reads.iter().filter_map(|name| uniform(release, name)).collect::<Value>(),
    });
    if rules.needs_attributes {
        program["attributes"] = json!(release.pipeline(shader)?.attributes[..]);
    }
    if rules.applies_blend {
        // Any other blend would override the game's own, for this draw and the next.
        program["blend"] = json!({ "func": "add", "srcrgb": "srcalpha", "dstrgb": "1-srcalpha" });
    }
    Some(format!("{program:#}\n"))
}

/// The entry that lists one of the game's uniforms.
fn uniform(release: &Release, name: &str) -> Option<Value> {
    let (ty, values) = match release.loose_uniform(name)?.ty.as_str() {
        "mat4" => ("matrix4x4", Mat4::IDENTITY.to_cols_array().to_vec()),
        "mat3" => ("matrix3x3", Mat3::IDENTITY.to_cols_array().to_vec()),
        "vec4" => ("float", vec![1.0; 4]),
        "int" => ("int", vec![0.0]),
        _ => ("float", vec![0.0]),
    };
    Some(json!({ "name": name, "type": ty, "count": values.len(), "values": values }))
}
