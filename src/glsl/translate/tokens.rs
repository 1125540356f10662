//! Respells a shader that suits the game so that it also suits Vulkan and naga.

use std::collections::HashSet;

use crate::glsl::{Interface, Unit};

/// The unit's text, with every line still under its number.
pub fn respell(unit: &Unit, interface: &Interface) -> String {
    let mut tokens: Vec<String> = unit.text.lines().map(|token| renamed(token).into()).collect();
    // The game never sets a loose uniform, so it keeps the value that it starts with.
    let loose = interface.uniforms.iter().filter(|it| !it.is_block() && !it.is_sampler());
    let keywords =
        loose.filter_map(|it| tokens[..it.line].iter().rposition(|token| token == "uniform"));
    for keyword in keywords.collect::<HashSet<_>>() {
        tokens[keyword].clear();
    }
    if interface.built_in_calls.contains_key("inverse")
        && let Some(code) = tokens.iter().rposition(|token| token.starts_with('#')).map(|it| it + 1)
    {
        for token in tokens.iter_mut().filter(|token| *token == "inverse") {
            *token = "skywright_inverse".into();
        }
        let lines = include_str!("inverse.glsl").lines().filter(|line| !line.starts_with("//"));
        tokens[code].insert_str(0, &lines.collect::<String>());
    }
    tokens.join("\n")
}

fn renamed(token: &str) -> &str {
    match token {
        "gl_VertexID" => "gl_VertexIndex",
        "gl_InstanceID" => "gl_InstanceIndex",
        "sampler" => "sampler_",
        "texture2D" => "texture",
        "texture2DLod" => "textureLod",
        other => other,
    }
}
