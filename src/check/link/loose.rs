//! Uniforms outside any block: never set from 1.21.6, and before that only if they are listed.

use std::collections::HashSet;

use super::pair::{Declared, Link};
use crate::check::Effect;
use crate::diagnostic::{Edit, Span, nearest, quoted};
use crate::game::{Numeric, Uniforms};
use crate::glsl::loose_uniform;
use crate::{Diagnostic, Rule};

/// Passes over the names that are `clashing`.
pub fn check(link: &mut Link, clashing: &HashSet<&str>) {
    let is_at_stake = |uniform: &Declared| {
        uniform.variable.is_loose()
            && link.matters(*uniform)
            && !clashing.contains(uniform.variable.name.as_str())
    };
    let read: Vec<Declared> = link.uniforms().filter(is_at_stake).collect();
    if link.release.loader.uniforms == Uniforms::InBlocks {
        for shader in link.shaders() {
            let mut unset = read.clone();
            unset.retain(|uniform| {
                uniform.shader.unit.stage == shader.unit.stage && !uniform.variable.has_value
            });
            never_set(link, &unset);
        }
        return;
    }
    for uniform in read {
        if link.is_full() {
            return;
        }
        let name = &uniform.variable.name;
        let listed = link.program.listed.iter().find(|listed| listed.name == *name);
        let standard = link.release.loose_uniform(name);
        match (listed, standard) {
            (Some(listed), _) => check_type(link, uniform, &listed.ty),
            (None, Some(standard)) if link.program.pipeline.uniforms.has(name) => {
                check_type(link, uniform, &standard.ty);
            }
            (None, Some(standard)) => unlisted(link, uniform, &standard.ty),
            (None, None)
                if uniform.variable.has_value || link.program.pipeline.uniforms.has(name) => {}
            (None, None) => unknown(link, uniform),
        }
    }
}

/// Only OpenGL comes this far: shaderc has refused them. One finding serves for all of a stage's.
fn never_set(link: &mut Link, uniforms: &[Declared]) {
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

/// OpenGL ignores a value of another type than the uniform's, though a `bool` takes any
/// (`glUniform`).
fn check_type(link: &mut Link, uniform: Declared, set_as: &str) {
    let (name, ty) = (&uniform.variable.name, &uniform.variable.ty);
    let (Some(declared), Some(set)) = (Numeric::named(ty), Numeric::named(set_as)) else { return };
    let takes = declared.scalar == set.scalar || declared.scalar == "bool";
    if takes && (declared.rows, declared.columns) == (set.rows, set.columns) {
        return;
    }
    let mut error =
        Rule::UniformType.error(format!("the game sets `{name}` as `{set_as}`, not as `{ty}`"));
    let listed = link.program.listed.iter().find(|listed| listed.name == *name);
    let entry = listed.and_then(|listed| listed.span.clone());
    let blamed = match entry {
        Some(entry) if uniform.span().file.is_vanilla => {
            Some(error.at(entry).hint(format!("give it the `type` and `count` of a `{ty}`")))
        }
        entry => {
            if let Some(entry) = entry {
                error = error.label(entry, "listed here");
            }
            let title = format!("declare it as `{set_as}`");
            link.blame(uniform.fix(error, title, uniform.variable.line - 1, [ty, set_as]), uniform)
        }
    };
    link.add(blamed, Effect::WrongValues);
}

/// One that the game would set, if only it were listed.
fn unlisted(link: &mut Link, uniform: Declared, ty: &str) {
    let name = &uniform.variable.name;
    if link.release.loader.uniforms == Uniforms::ListedInPipeline {
        // `GlProgram` finds it by reflection, and takes its index for its location.
        let warning = Rule::UnlistedUniform
            .warning(format!("the pipeline does not list `{name}`, so only some drivers set it"))
            .note("on others it may overwrite another uniform")
            .hint("do without it on this release");
        return link.add(link.blame(warning, uniform), Effect::SomeDevices);
    }
    let Some(Numeric { scalar, rows, columns }) = Numeric::named(ty) else { return };
    let kind = if columns > 1 { format!("matrix{columns}x{rows}") } else { scalar.into() };
    let count = rows * columns;
    let entry =
        format!(r#"{{"name": "{name}", "type": "{kind}", "count": {count}, "values": [0]}}"#);
    let mut error = Rule::UnlistedUniform
        .error(format!("`{name}` is never set, because the program's JSON does not list it"))
        .hint(format!("add `{entry}` to its `uniforms`"));
    if let Some(span) = misspelt_entry(link, name) {
        let title = format!("write `{name}` in the place of `{}`", span.text());
        error = error.fix(title, [Edit::new(span, name)]);
    }
    link.add(link.blame(error, uniform), Effect::WrongValues);
}

/// Where the pack's JSON lists a name that is close to `name`, and that neither shader declares.
fn misspelt_entry(link: &Link, name: &str) -> Option<Span> {
    let is_spare = |listed: &&str| {
        link.release.loose_uniform(listed).is_none()
            && link.uniforms().all(|uniform| uniform.variable.name != *listed)
    };
    let names = link.program.listed.iter().map(|listed| listed.name.as_str());
    let misspelt = nearest(name, names.filter(is_spare))?;
    let entry = link.program.listed.iter().find(|listed| listed.name == misspelt)?;
    Some(entry.span.as_ref()?.unquoted())
}

/// One that nothing gives a value. Packs use that as a switch which only some programs turn on.
fn unknown(link: &mut Link, uniform: Declared) {
    let name = &uniform.variable.name;
    let is_listable =
        link.release.loader.uniforms == Uniforms::ListedInJson || link.program.is_post;
    let warning =
        Rule::UnlistedUniform.warning(format!("nothing sets `{name}`, so it is always 0"));
    let warning =
        warning.suggest(name, link.release.loose_uniforms().map(|known| known.name.as_str()));
    let cure = if is_listable {
        "list it under `uniforms` in the JSON, or make it a `const`"
    } else {
        "program JSON is no longer read, so make it a `const`"
    };
    link.add(link.blame(warning.hint(cure), uniform), Effect::WrongValues);
}
