//! Whether `render` and `preview` can draw a pack's sky. What only naga refuses still loads.

use super::cache::Cache;
use crate::diagnostic::Severity;
use crate::game::Pipeline;
use crate::glsl::{Sources, Table, translate, warm_up_table};
use crate::{Diagnostic, Rule};

/// naga reads SPIR-V, for which glslang needs Vulkan's table on any release.
pub fn warm_up() {
    warm_up_table(Table { version: 330, is_vulkan: true });
}

pub fn check(sources: &Sources, pipeline: &Pipeline, cache: &Cache) -> Option<Diagnostic> {
    let units = translate::units(sources, pipeline).ok()?;
    let [vertex, fragment] = &units;
    let subject = (&vertex.text, &fragment.text, vertex.backend, &pipeline.attributes[..]);
    let attempt = || translate::translate(&units, pipeline, sources).map(drop);
    let error = cache.preview(subject, attempt).err()?;
    Some(Diagnostic { severity: Severity::Note, rule: Some(Rule::Preview), ..*error })
}
