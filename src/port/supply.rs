//! Guards each attribute, sampler and block so that only the pipelines that have it declare it.
//! The others get a neutral value in its place.

use std::collections::{BTreeMap, BTreeSet};

use super::condition::{Condition, Split};
use super::file::stand_in;
use super::imports::{directive, offered, target};
use super::includes::ported;
use super::stage::split_lists;
use super::survey::{Linked, Shader, Site};
use super::tree::{Tree, include};
use super::values::{constant, neutral};
use crate::game::{Numeric, attribute_type};
use crate::glsl::model::{Call, Declaration, DirectiveKind, Kind, Storage, Tokens};
use crate::glsl::{Model, Variable};
use crate::rewrite::Rewrite;

/// The pipelines that compile one declaration, or one import of a block.
#[derive(Default)]
struct Demand {
    /// By whether they supply it.
    split: Split,
    /// Whether the files of any that lacks it mention it.
    is_mentioned: bool,
    /// Whether any that lacks it would really read it.
    is_used: bool,
}

/// A run of tokens to keep where a condition holds, and what to write elsewhere.
struct Guard {
    tokens: Tokens,
    condition: Condition,
    otherwise: String,
}

fn is_supplied(tree: &Tree, linked: &Linked, name: &str) -> bool {
    let pipeline = &linked.program.pipeline;
    let is_free =
        tree.release.loader.backends.iter().all(|backend| backend.free_blocks().contains(&name));
    pipeline.attributes.has(name) || pipeline.uniforms.has(name) || is_free
}

/// The attributes, samplers and blocks that one of the game's programs declares.
fn asked(linked: &Linked) -> Vec<(&Shader, &Variable)> {
    if linked.program.is_post {
        return Vec::new();
    }
    let vertex = &linked.vertex;
    let mut asked: Vec<_> = vertex.interface.inputs.iter().map(|input| (vertex, input)).collect();
    for shader in linked.shaders() {
        let bound = shader.interface.uniforms.iter().filter(|uniform| !uniform.is_loose());
        asked.extend(bound.map(|uniform| (shader, uniform)));
    }
    asked
}

/// The names that some program has to do without. OpenGL does not mind those that go unused.
fn lacking(tree: &Tree, survey: &[Linked]) -> BTreeSet<String> {
    let is_strict = tree.release.loader.backends.iter().any(|backend| backend.refuses_unsupplied());
    let mut names = BTreeSet::new();
    for linked in survey {
        for (shader, variable) in asked(linked) {
            let matters = shader.unit.is_touched() && (is_strict || variable.is_used());
            if matters && !is_supplied(tree, linked, &variable.name) {
                names.insert(variable.name.clone());
            }
        }
    }
    names
}

/// The name of the game's include that declares `block`.
fn holder(tree: &Tree, block: &str) -> Option<&'static str> {
    let mut includes = tree.release.includes();
    includes.find(|include| include.block.as_deref() == Some(block)).map(|include| &*include.name)
}

pub fn guard(tree: &mut Tree) {
    split_lists(tree);
    let mut survey = tree.survey();
    let names = lacking(tree, &survey);
    let before = tree.clone();
    for include in names.iter().filter_map(|name| holder(&before, name)) {
        tree.hoist(include);
    }
    if tree.differs_from(&before) {
        survey = tree.survey();
    }
    let mut guards: BTreeMap<String, Vec<Guard>> = BTreeMap::new();
    for name in &names {
        for (site, demand) in demands(tree, &survey, name) {
            if let Some(condition) = demand.split.condition()
                && !condition.is_always()
            {
                let guard = guard_declaration(tree, &site, name, &demand, condition);
                guards.entry(site.path).or_default().extend(guard);
            }
        }
        guard_readings(tree, &survey, name, &mut guards);
    }
    for (path, guards) in guards {
        tree.edit(&path, |rewrite| {
            for Guard { tokens, condition, otherwise } in joined(rewrite.model, guards) {
                condition.keep(rewrite, tokens, &otherwise);
            }
        });
    }
    correct_attribute_types(tree);
}

/// Makes one guard of those on neighbouring lines that have the same condition.
fn joined(model: &Model, mut guards: Vec<Guard>) -> Vec<Guard> {
    guards.sort_by_key(|guard| guard.tokens.start);
    guards.dedup_by(|next, last| {
        let is_next_line = model.gap_before(next.tokens.start).trim().is_empty();
        let joins = last.tokens.end == next.tokens.start && last.condition == next.condition;
        if joins && is_next_line && !last.condition.is_never() {
            last.tokens.end = next.tokens.end;
            last.otherwise = format!("{}\n{}", last.otherwise, next.otherwise).trim().to_owned();
            return true;
        }
        false
    });
    guards
}

/// Each declaration of `name`, or import of it, and the pipelines that compile that.
fn demands(tree: &Tree, survey: &[Linked], name: &str) -> BTreeMap<Site, Demand> {
    let holder = holder(tree, name);
    let mut offered = holder.map(|holder| offered(tree.release, holder)).unwrap_or_default();
    let own_copy = holder.and_then(|holder| tree.files.get(&include(holder)));
    offered.extend(
        own_copy.iter().flat_map(|copy| copy.model.globals()).map(|global| global.name.clone()),
    );
    let mut demands = BTreeMap::<Site, Demand>::new();
    for linked in survey {
        let is_met = is_supplied(tree, linked, name);
        for (shader, variable) in asked(linked) {
            if variable.name != name {
                continue;
            }
            let sites = match (shader.site(tree, variable.line), holder) {
                (site, Some(holder))
                    if site.as_ref().is_none_or(|site| site.path == include(holder)) =>
                {
                    imports_of(tree, shader, holder)
                }
                (site, _) => Vec::from_iter(site),
            };
            let own_names = [variable].into_iter().chain(&variable.members).map(|own| &own.name);
            // Any arm counts, since a later release may send this pipeline down another.
            let closure = if is_met { Vec::new() } else { tree.closure(&shader.path) };
            let is_mentioned = own_names.chain(&offered).any(|name| tree.mentions(&closure, name));
            for site in sites {
                let demand = demands.entry(site).or_default();
                demand.split.add(linked.flags.clone(), is_met);
                demand.is_mentioned |= is_mentioned;
                demand.is_used |= !is_met && variable.is_used();
            }
        }
    }
    demands
}

/// Where the pack's files in `shader` import the game's include `name`.
fn imports_of(tree: &Tree, shader: &Shader, name: &str) -> Vec<Site> {
    let path = Some(include(name));
    let files: BTreeSet<&String> = shader.unit.files().map(|file| &file.name).collect();
    let mut sites = Vec::new();
    for (holder, file) in files.into_iter().filter_map(|name| tree.files.get_key_value(name)) {
        let imports = file.model.imports().filter(|import| target(import, None) == path);
        sites.extend(
            imports.map(|import| Site { path: holder.clone(), token: import.tokens.start }),
        );
    }
    sites
}

fn guard_declaration(
    tree: &mut Tree,
    site: &Site,
    name: &str,
    demand: &Demand,
    condition: Condition,
) -> Option<Guard> {
    let model = tree.files[&site.path].model.clone();
    if let Some(import) = model.directive_at(site.token) {
        let otherwise = match holder(tree, name) {
            Some(include) if demand.is_mentioned => {
                without_block(tree, include).unwrap_or_default()
            }
            _ => String::new(),
        };
        return Some(Guard { tokens: import.tokens.clone(), condition, otherwise });
    }
    let declared = model.definition(site.token).filter(|declared| declared.name == name)?;
    // Without the light and the overlay, the game's own shaders draw white too.
    let is_usual =
        declared.kind == Kind::Block || matches!(name, "UV1" | "UV2" | "Sampler1" | "Sampler2");
    if demand.is_used && !is_usual {
        let change = format!("some pipelines that use this shader have no `{name}`");
        tree.flag(&site.path, &[name], &change, "they now get a fixed value: do without it there");
    }
    let otherwise = match declared.kind {
        _ if !demand.is_mentioned || declared.ty.contains("sampler") => String::new(),
        Kind::Block => constants(&model, declared),
        _ => constant(name, &declared.ty),
    };
    Some(Guard { tokens: declared.statement.clone(), condition, otherwise })
}

/// Adds a copy of the game's include `name` that has constants for its block, and gives its import.
fn without_block(tree: &mut Tree, name: &str) -> Option<String> {
    let whole = tree
        .files
        .get(&include(name))
        .cloned()
        .or_else(|| stand_in(tree.release, &include(name)))?;
    let copy = whole.edited(|rewrite| {
        rewrite.insert_at_start(&format!(
            "// Stands in for {name}.glsl where the game does not supply its block."
        ));
        for block in rewrite.model.globals().filter(|global| global.kind == Kind::Block) {
            rewrite.replace(block.statement.clone(), constants(rewrite.model, block));
        }
        for version in rewrite.model.directives_of(DirectiveKind::Version) {
            rewrite.remove(version.tokens.clone());
        }
    });
    let path = ported(&format!("no_{name}"));
    tree.files.entry(path.clone()).or_insert(copy);
    Some(directive(tree.release, &path))
}

fn constants(model: &Model, block: &Declaration) -> String {
    let members =
        block.children.iter().map(|&member| constant(&model[member].name, &model[member].ty));
    members.collect::<Vec<_>>().join("\n")
}

/// Keeps each line that reads the sampler `name` for the pipelines that have it. Others read white.
fn guard_readings(
    tree: &Tree,
    survey: &[Linked],
    name: &str,
    guards: &mut BTreeMap<String, Vec<Guard>>,
) {
    let mut readings = BTreeMap::<Site, (Split, &Shader)>::new();
    for linked in survey {
        for (shader, variable) in asked(linked) {
            if variable.name != name || !variable.is_sampler() {
                continue;
            }
            let mut sites = shader.mentions(tree, name);
            // What a macro reads shows where the macro is used, but has to be guarded where it is defined.
            for path in tree.closure(&shader.path) {
                let model = &tree.files[&path].model;
                let in_macros =
                    model.mentions(name).filter(|at| model.directive_at(at.token).is_some());
                sites.extend(in_macros.map(|at| Site { path: path.clone(), token: at.token }));
            }
            for site in sites {
                let (split, _) = readings.entry(site).or_insert((Split::default(), shader));
                split.add(linked.flags.clone(), is_supplied(tree, linked, name));
            }
        }
    }
    let mut changes: BTreeMap<(&String, Condition), Vec<(Tokens, String)>> = BTreeMap::new();
    for (site, (split, shader)) in &readings {
        let model = &tree.files[&site.path].model;
        let takes_it = |call: &&Call| call.arguments.contains(&(site.token..site.token + 1));
        let (Some(call), Some(condition)) = (model.calls.iter().find(takes_it), split.condition())
        else {
            continue;
        };
        let result = match (model.word(call.token), shader.model.global(model.word(call.token))) {
            (_, Some(own)) => own.ty.as_str(),
            ("textureSize", None) => "ivec2",
            _ => "vec4",
        };
        let white = Numeric::named(result).map(|_| neutral("Color", result)).unwrap_or_default();
        changes.entry((&site.path, condition)).or_default().push((call.tokens.clone(), white));
    }
    for ((path, condition), changes) in changes {
        let variants = Rewrite::new(&tree.files[path].model).variants(changes).into_iter();
        let guard = |(tokens, otherwise)| Guard { tokens, condition: condition.clone(), otherwise };
        guards.entry(path.clone()).or_default().extend(variants.map(guard));
    }
}

/// 26.3 refuses the light's and the overlay's coordinates as floats, which some of the game's own
/// shaders once declared them as.
fn correct_attribute_types(tree: &mut Tree) {
    if !tree.release.loader.backends.iter().any(|backend| backend.checks_types()) {
        return;
    }
    tree.edit_all(|rewrite| {
        let is_whole = |global: &&Declaration| matches!(global.name.as_str(), "UV1" | "UV2");
        for input in rewrite.model.globals().filter(is_whole) {
            let real = attribute_type(&input.name);
            if input.storage == Storage::In && input.ty != real {
                rewrite.replace_word(input.token - 1, real);
            }
        }
    });
}
