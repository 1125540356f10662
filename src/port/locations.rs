//! Gives every input and output a location, as 26.3 wants, and matches them by name again.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::survey::{Linked, Shader, Site};
use super::tree::Tree;
use crate::glsl::Variable;

/// Declarations that have to share a location, since they are one varying in some pipeline.
#[derive(Clone, Default)]
struct Group {
    sites: BTreeSet<Site>,
    slots: u32,
    /// The location in a stage of the game's that it is linked with.
    required: Option<u32>,
    /// The location that the game's own shader, or the author, gives that name.
    preferred: Option<u32>,
    /// The lists of variables that it is in. It may not overlap another in any of them.
    lists: BTreeSet<List>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum List {
    Attributes(usize),
    Varyings(usize),
    Colors(usize),
}

fn join(groups: &mut Vec<Group>, mut new: Group) {
    for old in groups.extract_if(.., |old| !old.sites.is_disjoint(&new.sites)).collect::<Vec<_>>() {
        new.slots = new.slots.max(old.slots);
        new.required = old.required.or(new.required);
        new.preferred = old.preferred.or(new.preferred);
        new.sites.extend(old.sites);
        new.lists.extend(old.lists);
    }
    groups.push(new);
}

fn groups(tree: &Tree, survey: &[Linked]) -> Vec<Group> {
    let mut groups = Vec::new();
    for (index, Linked { vertex, fragment, .. }) in survey.iter().enumerate() {
        let mut add = |list: List, sides: &[(&Shader, &Variable)]| {
            let mut group = Group { lists: BTreeSet::from([list]), ..Group::default() };
            for &(shader, variable) in sides {
                group.slots = group.slots.max(variable.slots.max(1));
                let preferred = variable.location.or(shader.games_location(tree, &variable.name));
                group.preferred = group.preferred.or(preferred);
                match shader.site(tree, variable.line) {
                    Some(site) => _ = group.sites.insert(site),
                    None => group.required = variable.location,
                }
            }
            join(&mut groups, group);
        };
        for input in &vertex.interface.inputs {
            add(List::Attributes(index), &[(vertex, input)]);
        }
        for output in &vertex.interface.outputs {
            match fragment.input(&output.name) {
                Some(input) => add(List::Varyings(index), &[(vertex, output), (fragment, input)]),
                None => add(List::Varyings(index), &[(vertex, output)]),
            }
        }
        for input in
            fragment.interface.inputs.iter().filter(|input| vertex.output(&input.name).is_none())
        {
            add(List::Varyings(index), &[(fragment, input)]);
        }
        for output in &fragment.interface.outputs {
            add(List::Colors(index), &[(fragment, output)]);
        }
    }
    groups
}

/// Takes the game's number for each name that it has, and numbers the pack's own after those.
pub fn assign(tree: &mut Tree) {
    let mut groups = groups(tree, &tree.survey());
    groups.sort_by_key(|group| {
        (group.required.is_none(), group.preferred.is_none(), group.sites.first().cloned())
    });
    let mut taken: BTreeMap<List, Vec<Range<u32>>> = BTreeMap::new();
    let mut edits: BTreeMap<String, Vec<(usize, u32)>> = BTreeMap::new();
    for group in groups {
        let used: Vec<&Range<u32>> =
            group.lists.iter().filter_map(|list| taken.get(list)).flatten().collect();
        let span = |start: u32| start..start.saturating_add(group.slots);
        let is_free = |&start: &u32| {
            used.iter().all(|used| used.end <= start || span(start).end <= used.start)
        };
        let first_free =
            [0].into_iter().chain(used.iter().map(|used| used.end)).filter(is_free).min();
        let location =
            group.required.or(group.preferred.filter(is_free)).or(first_free).unwrap_or(0);
        for &list in &group.lists {
            taken.entry(list).or_default().push(span(location));
        }
        for Site { path, token } in group.sites {
            edits.entry(path).or_default().push((token, location));
        }
    }
    for (path, locations) in edits {
        tree.edit(&path, |rewrite| {
            for (token, location) in locations {
                if let Some(declared) =
                    rewrite.model.definition(token).filter(|declared| declared.token == token)
                {
                    rewrite.set_location(declared, location);
                }
            }
        });
    }
}

/// Gives each fragment input the name of the output at its location, for a loader that goes by name.
pub fn match_names(tree: &mut Tree) {
    let as_it_was = Tree { release: tree.previous, ..tree.clone() };
    let mut renames = BTreeSet::new();
    for Linked { vertex, fragment, .. } in &as_it_was.survey() {
        for input in &fragment.interface.inputs {
            let mut outputs = vertex.interface.outputs.iter();
            let Some(output) = outputs.find(|output| output.location == input.location) else {
                continue;
            };
            let (own, old, new) =
                if fragment.is_own { (fragment, input, output) } else { (vertex, output, input) };
            if old.name != new.name && own.model.global(&new.name).is_none() {
                renames.insert((own.path.clone(), old.name.clone(), new.name.clone()));
            }
        }
    }
    for (path, old, new) in renames {
        tree.edit_each(&tree.closure(&path), |rewrite| rewrite.rename(&old, &new));
    }
}
