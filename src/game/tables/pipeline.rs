//! What the game supplies to a pair of shaders.

use serde::Deserialize;

use super::Words;

/// Two shaders, and what the game supplies to them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pipeline {
    /// The game's pipelines that compile alike.
    pub names: Words,
    /// An id such as `core/sky`.
    pub vertex: String,
    pub fragment: String,
    /// In the order of the vertex format.
    pub attributes: Words,
    /// Blocks, samplers and loose uniforms. Where programs have JSON, those that the game's lists.
    pub uniforms: Words,
    /// `NAME` or `NAME=value`.
    pub defines: Words,
    /// Whether the reload goes on if this fails to compile.
    pub optional: bool,
}

/// A loose uniform that the game sets in any program that lists it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LooseUniform {
    pub name: String,
    /// Its type in GLSL.
    #[serde(rename = "type")]
    pub ty: String,
    /// The draws that it is set for, where it is not set for all.
    pub only_for: Option<String>,
}
