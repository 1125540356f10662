//! What one stage declares and the other side leaves out, where that upsets the locations.

use std::collections::BTreeSet;

use super::stage::declare;
use super::survey::{Linked, Shader, split};
use super::tree::Tree;
use super::varyings::declaration;
use crate::game::attribute_type;
use crate::glsl::Variable;
use crate::glsl::model::{Declaration, Storage};

/// 26.2's Vulkan numbers only what a stage declares, so nothing may be skipped before what is read:
/// no attribute of the format, and no output of the vertex stage (MC-308344).
pub fn close(tree: &mut Tree) {
    let survey = tree.survey();
    let mut done = BTreeSet::new();
    for linked in &survey {
        let (vertex, fragment) = (&linked.vertex, &linked.fragment);
        for name in skipped_attributes(linked) {
            let skips = |other: &Linked| skipped_attributes(other).any(|skipped| skipped == name);
            if done.insert((&vertex.path, name))
                && let Some(condition) = split(&survey, vertex, skips).condition()
            {
                let line = condition.around(&format!("in {} {name};", attribute_type(name)));
                tree.edit(&vertex.path, |rewrite| declare(rewrite, &line));
            }
        }
        for output in skipped_outputs(linked) {
            let name = &output.name;
            // There is none if the fragment stage has another partner that lacks this output.
            let condition = split(&survey, fragment, |other| is_unread(other, name)).condition();
            let can_declare = fragment.is_own && fragment.model.global(name).is_none();
            if can_declare && let Some(condition) = condition {
                if done.insert((&fragment.path, name)) {
                    let line = condition.around(&declaration("in", output));
                    tree.edit(&fragment.path, |rewrite| declare(rewrite, &line));
                }
            } else if done.insert((&vertex.path, name)) {
                demote(tree, &survey, vertex, output);
            }
        }
    }
}

/// From 26.3 the game's fragment stage may give one location to different inputs in different
/// pipelines. An output that it reads in one may then not be an output in the other.
pub fn free_shared_locations(tree: &mut Tree) {
    let survey = tree.survey();
    let mut done = BTreeSet::new();
    for linked in survey.iter().filter(|linked| !linked.fragment.is_own) {
        let (vertex, fragment) = (&linked.vertex, &linked.fragment);
        let is_displaced = |output: &&Variable| {
            let location = fragment.games_location(tree, &output.name);
            is_unread(linked, &output.name)
                && fragment.interface.inputs.iter().any(|input| input.location == location)
        };
        for output in Vec::from_iter(vertex.interface.outputs.iter().filter(is_displaced)) {
            if done.insert((&vertex.path, &output.name)) {
                demote(tree, &survey, vertex, output);
            }
        }
    }
}

fn is_unread(linked: &Linked, name: &str) -> bool {
    linked.vertex.output(name).is_some() && linked.fragment.input(name).is_none()
}

/// Makes `output` a plain variable where the fragment stage does not declare it.
fn demote(tree: &mut Tree, survey: &[Linked], vertex: &Shader, output: &Variable) {
    let name = &output.name;
    let Some(condition) = split(survey, vertex, |other| !is_unread(other, name)).condition() else {
        return;
    };
    let plain = format!("{} {name};", output.full_type());
    tree.edit_each(&tree.closure(&vertex.path), |rewrite| {
        let is_output =
            |global: &&Declaration| global.name == *name && global.storage == Storage::Out;
        for declared in rewrite.model.globals().filter(is_output) {
            condition.keep(rewrite, declared.statement.clone(), &plain);
        }
    });
}

fn skipped_attributes(linked: &Linked) -> impl Iterator<Item = &String> {
    let format = &linked.program.pipeline.attributes;
    let is_read = |name: &String| linked.vertex.input(name).is_some_and(Variable::is_used);
    let needed = format.iter().take(format.iter().rposition(is_read).unwrap_or(0));
    needed.filter(|name| linked.vertex.model.global(name).is_none())
}

fn skipped_outputs(linked: &Linked) -> impl Iterator<Item = &Variable> {
    let outputs = &linked.vertex.interface.outputs;
    let is_read =
        |output: &Variable| linked.fragment.input(&output.name).is_some_and(Variable::is_used);
    let needed = outputs.iter().take(outputs.iter().rposition(is_read).unwrap_or(0));
    needed.filter(|output| linked.fragment.input(&output.name).is_none())
}
