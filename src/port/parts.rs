//! Passes arrays and matrices between the stages as their elements and columns, since 26.2's Vulkan
//! gives each varying one location however large it is (MC-308344).

use std::collections::BTreeSet;

use super::stage::When;
use super::survey::{Linked, Shader, split};
use super::tree::Tree;
use super::varyings::declaration;
use crate::game::{Numeric, Stage};
use crate::glsl::Variable;
use crate::glsl::model::Storage;

/// No device has more locations than this.
const MAX_PARTS: u32 = 32;

/// One element or column of a varying.
struct Part {
    variable: Variable,
    /// How the whole is indexed to get at it.
    access: String,
}

/// Takes apart every one of them, even one that comes last and so would shift nothing: its stage may
/// have another partner in another program.
pub fn take_apart(tree: &mut Tree) {
    let survey = tree.survey();
    let mut done = BTreeSet::new();
    for stage in Stage::BOTH {
        for linked in &survey {
            let shader = linked.shaders()[stage as usize];
            for whole in varyings(shader, stage) {
                if shader.is_own
                    && (2..=MAX_PARTS).contains(&whole.slots)
                    && done.insert((&shader.path, &whole.name))
                {
                    replace(tree, &survey, shader, stage, whole);
                }
            }
        }
    }
}

fn varyings(shader: &Shader, stage: Stage) -> &[Variable] {
    match stage {
        Stage::Vertex => &shader.interface.outputs,
        Stage::Fragment => &shader.interface.inputs,
    }
}

/// Makes `whole` a plain variable, which `main` copies to its parts or from them.
fn replace(tree: &mut Tree, survey: &[Linked], shader: &Shader, stage: Stage, whole: &Variable) {
    let declares = |other: &Linked| {
        let varyings = varyings(other.shaders()[stage as usize], stage);
        varyings.iter().any(|varying| varying.name == whole.name)
    };
    let Some(condition) = split(survey, shader, declares).condition() else { return };
    let Some(parts) = parts(whole) else { return };

    let (mut ports, mut copies) = (String::new(), String::new());
    for Part { variable, access } in &parts {
        let (storage, copy) = match stage {
            Stage::Vertex => ("out", format!("{} = {access};\n", variable.name)),
            Stage::Fragment => ("in", format!("{access} = {};\n", variable.name)),
        };
        ports += &(declaration(storage, variable) + "\n");
        copies += &copy;
    }
    let lines = format!("{ports}{} {};", whole.full_type(), whole.name);
    let storage = if stage == Stage::Vertex { Storage::Out } else { Storage::In };
    tree.edit_each(&tree.closure(&shader.path), |rewrite| {
        for global in rewrite.model.globals() {
            if global.name == whole.name && global.storage == storage {
                rewrite.replace(global.statement.clone(), &*lines);
            }
        }
    });
    if tree.declares(&tree.closure(&shader.path), &parts[0].variable.name) {
        let when = if stage == Stage::Vertex { When::Last } else { When::First };
        tree.extend_main(&shader.path, when, &condition.around(copies.trim_end()));
    }
}

/// `None` for a struct.
fn parts(whole: &Variable) -> Option<Vec<Part>> {
    let Numeric { rows, columns, .. } = Numeric::named(&whole.ty)?;
    let part = |index: u32| {
        let mut variable = whole.clone();
        variable.name = format!("{}_part{index}", whole.name);
        variable.length = None;
        let mut access = whole.name.clone();
        if whole.length.is_some() {
            access += &format!("[{}]", index / columns);
        }
        if columns > 1 {
            variable.ty = format!("vec{rows}");
            access += &format!("[{}]", index % columns);
        }
        Part { variable, access }
    };
    Some((0..whole.slots).map(part).collect())
}
