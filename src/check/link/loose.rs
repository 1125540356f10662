//! Uniforms outside any block: never set from 1.21.6, and before that only if they are listed.

use std::collections::HashSet;

use super::{Declared, Link};
use crate::Diagnostic;
use crate::check::Effect;
use crate::diagnostic::{Edit, quoted};
use crate::glsl::loose_uniform;

/// Passes over the names that are `clashing`.
pub fn check(link: &mut Link, clashing: &HashSet<&str>) {
    let is_at_stake = |uniform: &Declared| {
        uniform.variable.is_loose()
            && link.matters(*uniform)
            && !clashing.contains(uniform.variable.name.as_str())
    };
    let read: Vec<Declared> = link.uniforms().filter(is_at_stake).collect();
    for shader in link.shaders() {
        let in_stage = read.iter().filter(|uniform| std::ptr::eq(uniform.shader.unit, shader.unit));
        never_set(link, in_stage.filter(|uniform| !uniform.variable.has_value).copied().collect());
    }
}

/// Only OpenGL comes this far: shaderc has refused them. One finding serves for all of a stage's.
fn never_set(link: &mut Link, uniforms: Vec<Declared>) {
    let Some((&first, rest)) = uniforms.split_first() else { return };
    let mut error = loose_uniform(&first.variable.name);
    if !rest.is_empty() {
        let names = rest.iter().map(|uniform| &uniform.variable.name);
        error = error.note(format!("the same goes for {}", quoted(names, 8)));
    }
    link.add(link.blame(with_cure(link, error, first), first), Effect::WrongValues);
}

/// Offers the include whose block now holds `uniform`, in place of all that the block holds.
pub fn with_cure(link: &Link, error: Diagnostic, uniform: Declared) -> Diagnostic {
    let name = &uniform.variable.name;
    let holder = link.release.includes().find_map(|include| {
        let block = link.release.block(include.block.as_ref()?)?;
        let is_bound = link.program.pipeline.uniforms.has(&block.name)
            || link.backend.free_blocks().contains(&block.name.as_str());
        (is_bound && block.member(name).is_some()).then_some((include, block))
    });
    let Some((include, block)) = holder else { return error };
    let directive = link.release.loader.dialect.directive();
    let import = format!("{directive} <minecraft:{}.glsl>", include.name);
    let title = format!("write `{import}` in its place");
    let all = uniform.shader.interface.uniforms.iter();
    let replaced = all.filter(|other| other.is_loose() && block.member(&other.name).is_some());
    let statements: Option<Vec<_>> =
        replaced.map(|other| uniform.shader.declares(other).statement()).collect();
    let Some(statements) = statements else { return error.hint(title) };
    let mut edits: Vec<_> = statements.into_iter().map(|span| Edit::new(span, "")).collect();
    if let Some(Edit { span, text }) = edits.first_mut() {
        let (before, after) =
            (&span.file.text[..span.range.start], &span.file.text[span.range.end..]);
        let lead = if before.trim_end_matches([' ', '\t']).ends_with('\n') { "" } else { "\n" };
        let tail = if after.starts_with(['\r', '\n']) { "" } else { "\n" };
        *text = format!("{lead}{import}{tail}");
    }
    error.fix(title, edits)
}
