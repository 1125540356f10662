//! Carries a `switch` through naga with its meaning.
//!
//! naga's reader moves `default:` to the end, where it can neither fall through nor share a label.
//! So it travels as one more case, under a value that no `switch` has, and is named again after.
//! naga's SPIR-V writer sends a case that falls through to the wrong place if an earlier one
//! shares a label, so a `switch` with such a case becomes a row of `if`s.

use std::collections::{BTreeMap, HashMap, HashSet};

use naga::{
    BinaryOperator, Block, Expression, Function, Handle, Literal, LocalVariable, Module, Scalar,
    Span, Statement, SwitchCase, SwitchValue, Type, TypeInner,
};
use spirv::Op;

use super::entry::emit;
use super::words::{HEADER_WORDS, instructions, push};

/// Gives the SPIR-V without defaults, and the value that stands for them.
pub fn hide_defaults(module: &[u32]) -> (Vec<u32>, u32) {
    let (mut blocks, mut taken) = (Blocks::default(), HashSet::<u32>::new());
    for (op, operands) in instructions(module) {
        match (Op::from_u32(op), operands) {
            (Some(Op::Label), &[label]) => _ = blocks.places.insert(label, blocks.places.len() + 1),
            (Some(Op::Branch), &[label]) => {
                _ = blocks.entered_from.insert(label, blocks.places.len())
            }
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
                let labels: Vec<u32> = cases.iter().map(|&[_, label]| label).collect();
                cases.insert(blocks.place_of_default(default, &labels), [stand_in, default]);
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

/// Blocks by their labels, numbered in the module's order.
#[derive(Default)]
struct Blocks {
    places: HashMap<u32, usize>,
    /// The place of a block that branches straight to it. For a case, that is a fall-through.
    entered_from: HashMap<u32, usize>,
}

impl Blocks {
    /// Where `default` stood among the `cases`, which are in the order that they were written.
    fn place_of_default(&self, default: u32, cases: &[u32]) -> usize {
        // A case's blocks follow its label, though the cases themselves may come in another order.
        let labels = cases.iter().chain([&default]);
        let starts: BTreeMap<usize, u32> =
            labels.filter_map(|label| Some((*self.places.get(label)?, *label))).collect();
        let falls_into = |label: u32| {
            let from = self.entered_from.get(&label)?;
            starts.range(..=from).next_back().map(|(_, case)| *case)
        };
        let above = falls_into(default);
        let before =
            cases.iter().position(|&case| case == default || falls_into(case) == Some(default));
        let after = cases.iter().rposition(|&case| Some(case) == above).map(|last| last + 1);
        before.or(after).unwrap_or(cases.len())
    }
}

/// Names the defaults that `stand_in` hid, and leaves no code that falls through.
pub fn mend(module: &mut Module, stand_in: u32) {
    let integer = Type { name: None, inner: TypeInner::Scalar(Scalar::I32) };
    let integer = module.types.insert(integer, Span::UNDEFINED);
    for (_, function) in module.functions.iter_mut() {
        let mut body = std::mem::take(&mut function.body);
        let stand_in = SwitchValue::I32(stand_in.cast_signed());
        Mender { function, integer, stand_in }.block(&mut body);
        function.body = body;
    }
}

struct Mender<'a> {
    function: &'a mut Function,
    integer: Handle<Type>,
    stand_in: SwitchValue,
}

impl Mender<'_> {
    fn block(&mut self, block: &mut Block) {
        for statement in block.iter_mut() {
            match statement {
                Statement::Block(inner) => self.block(inner),
                Statement::If { accept: one, reject: other, .. }
                | Statement::Loop { body: one, continuing: other, .. } => {
                    self.block(one);
                    self.block(other);
                }
                Statement::Switch { selector, cases } => {
                    self.name_default(cases);
                    cases.iter_mut().for_each(|case| self.block(&mut case.body));
                    if cases.iter().any(|case| case.fall_through && !case.body.is_empty()) {
                        *statement = self.row_of_ifs(*selector, std::mem::take(cases));
                    }
                }
                _ => {}
            }
        }
    }

    fn name_default(&self, cases: &mut Vec<SwitchCase>) {
        if let Some(default) = cases.iter().position(|case| case.value == self.stand_in) {
            // The empty default that naga added.
            cases.pop();
            cases[default].value = SwitchValue::Default;
            cases.last_mut().into_iter().for_each(|last| last.fall_through = false);
        }
    }

    /// Finds the number of the first case to run, and then runs each case from there on, all
    /// within a `switch` of one case that `break` can leave.
    fn row_of_ifs(&mut self, selector: Handle<Expression>, cases: Vec<SwitchCase>) -> Statement {
        let first = LocalVariable { name: None, ty: self.integer, init: None };
        let first = self.function.local_variables.append(first, Span::UNDEFINED);
        let (mut choices, mut ifs) = (Vec::new(), Block::new());
        let pointer = self.add(Expression::LocalVariable(first), &mut ifs);
        let left = self.add(Expression::Load { pointer }, &mut ifs);
        for (number, case) in (0..).zip(cases) {
            let right = self.add(Expression::Literal(Literal::I32(number)), &mut ifs);
            let body = Block::from_vec(vec![Statement::Store { pointer, value: right }]);
            choices.push(SwitchCase { value: case.value, body, fall_through: false });

            let reached = Expression::Binary { op: BinaryOperator::LessEqual, left, right };
            let condition = self.add(reached, &mut ifs);
            let run = Statement::If { condition, accept: case.body, reject: Block::new() };
            ifs.push(run, Span::UNDEFINED);
        }
        let only = SwitchCase { value: SwitchValue::Default, body: ifs, fall_through: false };
        Statement::Block(Block::from_vec(vec![
            Statement::Switch { selector, cases: choices },
            Statement::Switch { selector, cases: vec![only] },
        ]))
    }

    fn add(&mut self, expression: Expression, block: &mut Block) -> Handle<Expression> {
        emit(&mut self.function.expressions, block, expression)
    }
}
