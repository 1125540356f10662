//! Carries `default:` through naga in its place.
//!
//! naga's reader moves it to the end of its `switch`, where it can neither fall through nor share a
//! label. So it travels as one more case, under a value that no `switch` has, and is named after.

use std::collections::{HashMap, HashSet};

use naga::{Block, Module, Statement, SwitchValue};
use spirv::Op;

use super::words::{HEADER_WORDS, instructions, push};

/// Gives the SPIR-V without defaults, and the value that stands for them.
pub fn hide_defaults(module: &[u32]) -> (Vec<u32>, u32) {
    let (mut places, mut taken) = (HashMap::new(), HashSet::<u32>::new());
    for (op, operands) in instructions(module) {
        match (Op::from_u32(op), operands) {
            (Some(Op::Label), &[label]) => _ = places.insert(label, places.len()),
            (Some(Op::Switch), [_, _, cases @ ..]) => taken.extend(cases.iter().step_by(2)),
            _ => {}
        }
    }
    let stand_in = (0..).find(|value| !taken.contains(value)).unwrap_or_default();

    let (mut rewritten, mut merge) = (module[..HEADER_WORDS].to_vec(), 0);
    for (op, operands) in instructions(module) {
        match (Op::from_u32(op), operands) {
            (Some(Op::Switch), &[selector, default, ref cases @ ..]) if default != merge => {
                let mut cases = cases.as_chunks::<2>().0.to_vec();
                cases.push([stand_in, default]);
                cases.sort_by_key(|[_, label]| places.get(label));
                push(&mut rewritten, op, &[&[selector, merge], cases.as_flattened()].concat());
                continue;
            }
            (Some(Op::SelectionMerge), &[label, ..]) => merge = label,
            _ => {}
        }
        push(&mut rewritten, op, operands);
    }
    (rewritten, stand_in)
}

pub fn restore_defaults(module: &mut Module, stand_in: u32) {
    for (_, function) in module.functions.iter_mut() {
        restore(&mut function.body, SwitchValue::I32(stand_in.cast_signed()));
    }
}

fn restore(block: &mut Block, stand_in: SwitchValue) {
    for statement in block.iter_mut() {
        match statement {
            Statement::Block(inner) => restore(inner, stand_in),
            Statement::If { accept: one, reject: other, .. }
            | Statement::Loop { body: one, continuing: other, .. } => {
                restore(one, stand_in);
                restore(other, stand_in);
            }
            Statement::Switch { cases, .. } => {
                if let Some(default) = cases.iter().position(|case| case.value == stand_in) {
                    // The empty default that naga added.
                    cases.pop();
                    cases[default].value = SwitchValue::Default;
                    cases.last_mut().into_iter().for_each(|last| last.fall_through = false);
                }
                cases.iter_mut().for_each(|case| restore(&mut case.body, stand_in));
            }
            _ => {}
        }
    }
}
