//! The game's fog functions, through their changes.

use std::collections::BTreeSet;

use super::blocks::is_loose;
use super::stage::split_lists;
use super::tree::{Tree, stem};
use crate::glsl::Model;
use crate::glsl::model::{Access, Call, Storage, Tokens};
use crate::rewrite::Rewrite;

const OLD: &str = "vertexDistance";
const SPHERICAL: &str = "sphericalVertexDistance";
const CYLINDRICAL: &str = "cylindricalVertexDistance";
const RANGES: &str =
    "FogEnvironmentalStart, FogEnvironmentalEnd, FogRenderDistanceStart, FogRenderDistanceEnd";

fn calls<'a>(model: &'a Model, name: &'a str, arguments: usize) -> impl Iterator<Item = &'a Call> {
    model.calls_of(name).filter(move |call| call.arguments.len() == arguments)
}

/// 1.18.2: `cylindrical_distance(m, p)` becomes `fog_distance(m, p, 1)`.
pub fn add_shape(tree: &mut Tree) {
    tree.edit_users_of("cylindrical_distance", |rewrite| {
        for call in calls(rewrite.model, "cylindrical_distance", 2) {
            rewrite.replace_word(call.token, "fog_distance");
            rewrite.insert_before(call.tokens.end - 1, ", 1");
        }
    });
}

/// 1.20.5: `fog_distance(m, p, s)` becomes `fog_distance(p, s)`.
pub fn drop_matrix(tree: &mut Tree) {
    tree.edit_users_of("fog_distance", |rewrite| {
        let model = rewrite.model;
        for call in calls(model, "fog_distance", 3) {
            let [matrix, position] = [0, 1].map(|index| call.arguments[index].clone());
            if model.source(matrix.clone()) == "ModelViewMat" {
                rewrite.remove(matrix.start..position.start);
            } else {
                rewrite.surround(matrix.clone(), "((", ") * vec4(");
                rewrite.remove(matrix.end..position.start);
                rewrite.insert_after(position.end - 1, ", 1.0)).xyz");
            }
        }
    });
}

/// 1.21.6: fog has two distances and two ranges.
pub fn split(tree: &mut Tree) {
    // The clouds keep the old varying.
    let mut paths = tree.shaders();
    paths.retain(|path| stem(path) != "rendertype_clouds");
    let is_varying = |path: &String| {
        let declared = tree.files[path].model.global(OLD);
        declared.is_some_and(|declared| matches!(declared.storage, Storage::In | Storage::Out))
    };
    let closures = paths.iter().map(|path| tree.closure(path));
    let split: BTreeSet<String> =
        closures.filter(|closure| closure.iter().any(is_varying)).flatten().collect();
    split_lists(tree);
    let own = tree.with_own("fog_distance");
    for path in &split {
        tree.edit(path, |rewrite| split_varying(rewrite, !own.contains(path)));
    }
    tree.edit_users_of("fog_distance", |rewrite| {
        for call in calls(rewrite.model, "fog_distance", 2) {
            let is_sphere = rewrite.model.source(call.arguments[1].clone()) == "0";
            rewrite.replace_word(call.token, distance_function(is_sphere));
            rewrite.replace(call.arguments[0].end..call.arguments[1].end, "");
        }
    });
    tree.edit_users_of("linear_fog", |rewrite| {
        for call in calls(rewrite.model, "linear_fog", 5) {
            rewrite.replace_word(call.token, "apply_fog");
            double_arguments(rewrite, &call.arguments[1..4]);
        }
    });
    tree.edit_users_of("linear_fog_fade", |rewrite| {
        for call in calls(rewrite.model, "linear_fog_fade", 3) {
            rewrite.replace_word(call.token, "(1.0 - total_fog_value");
            double_arguments(rewrite, &call.arguments);
            rewrite.insert_after(call.tokens.end - 1, ")");
        }
    });
    rename_the_rest(tree);
}

fn distance_function(is_sphere: bool) -> &'static str {
    if is_sphere { "fog_spherical_distance" } else { "fog_cylindrical_distance" }
}

fn split_varying(rewrite: &mut Rewrite, calls_the_games: bool) {
    let model = rewrite.model;
    for declared in model.globals().filter(|global| global.name == OLD) {
        let start = model.source(declared.statement.start..declared.token);
        rewrite.replace_word(declared.token, SPHERICAL);
        rewrite.insert_below(declared.statement.clone(), &format!("{start} {CYLINDRICAL};"));
    }
    for mention in model.mentions(OLD) {
        let token = mention.token;
        let call = model.call_at(token + 2).filter(|call| {
            calls_the_games
                && model.word(call.token) == "fog_distance"
                && call.arguments.len() == 2
                && model.word(call.tokens.end) == ";"
                && matches!(model.word_before(token), ";" | "{" | "}")
                && model.directive_at(token).is_none()
        });
        match (mention.access, call) {
            (Access::Write, Some(call)) => {
                let position = model.source(call.arguments[0].clone());
                let line = |name, is_sphere| {
                    format!("{name} = {}({position});", distance_function(is_sphere))
                };
                rewrite.replace(token..call.tokens.end + 1, line(SPHERICAL, true));
                rewrite.insert_below(token..call.tokens.end + 1, &line(CYLINDRICAL, false));
            }
            (Access::Write | Access::Both, _) if model.word(token + 1).ends_with('=') => {
                rewrite.replace_word(token, format!("{CYLINDRICAL} = {SPHERICAL}"));
            }
            _ => rewrite.replace_word(token, SPHERICAL),
        }
    }
}

/// Turns a distance, a start and an end into the two distances and two ranges that fog now takes.
fn double_arguments(rewrite: &mut Rewrite, arguments: &[Tokens]) {
    let [distance, start, end] =
        [0, 1, 2].map(|index| rewrite.model.source(arguments[index].clone()));
    let other = if distance == SPHERICAL { CYLINDRICAL } else { distance };
    let ranges = match (start, end) {
        ("FogStart", "FogEnd") => RANGES.to_owned(),
        _ => format!("{start}, {end}, {start}, {end}"),
    };
    rewrite.replace(arguments[0].start..arguments[2].end, format!("{distance}, {other}, {ranges}"));
}

/// Deals with the uniforms that fog has lost, and imports the functions that are now called.
fn rename_the_rest(tree: &mut Tree) {
    for path in tree.shaders() {
        let paths = std::slice::from_ref(&path);
        if tree.mentions(paths, "FogStart") || tree.mentions(paths, "FogEnd") {
            let advice = "they now stand for the render distance's range. Water, lava and blindness use \
                `FogEnvironmentalStart` and `FogEnvironmentalEnd`, so check any test on them";
            tree.flag(&path, &["FogStart", "FogEnd"], "fog has two ranges", advice);
        }
    }
    tree.edit_all(|rewrite| {
        rewrite.remove_variables(|global| is_loose(global) && global.name == "FogShape");
        rewrite.replace_uses("FogShape", "1");
        rewrite.rename("FogStart", "FogRenderDistanceStart");
        rewrite.rename("FogEnd", "FogRenderDistanceEnd");
    });
}
