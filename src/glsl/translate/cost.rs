//! How much work a shader is for a driver's compiler, told from its SPIR-V before any driver sees it.
//!
//! Drivers write out every call in place and take arrays apart, so a few lines can come to billions
//! of steps: thirty functions that each call the last twice, or one array of millions.

use std::collections::HashMap;

use spirv::Op;

use super::words::instructions;

/// Far more than any published shader comes to.
pub const MAX_STEPS: u64 = 1_000_000;

/// Deeper chains of calls count as endless.
const MAX_CALL_DEPTH: usize = 256;

#[derive(Default)]
struct Function {
    own_steps: u64,
    callees: Vec<u32>,
}

/// One step for each instruction, and for each vector that is declared or moved, with calls written out.
pub fn steps(module: &[u32]) -> u64 {
    let mut sizes = Sizes::default();
    let mut functions = HashMap::<u32, Function>::new();
    // What lies outside all functions is counted under an id that none has.
    let (mut current, mut entry) = (0, 0);
    for (op, operands) in instructions(module) {
        let op = Op::from_u32(op);
        match (op, operands) {
            (Some(Op::EntryPoint), &[_, id, ..]) => entry = id,
            (Some(Op::Function), &[_, id, ..]) => current = id,
            (Some(Op::FunctionCall), &[_, _, callee, ..]) => {
                functions.entry(current).or_default().callees.push(callee);
            }
            _ => {}
        }
        let moved = op.map_or(1, |op| sizes.read(op, operands));
        let function = functions.entry(current).or_default();
        function.own_steps = function.own_steps.saturating_add(moved);
    }
    functions.entry(0).or_default().callees.push(entry);
    total(0, &functions, &mut HashMap::new(), 0)
}

fn total(
    id: u32,
    functions: &HashMap<u32, Function>,
    known: &mut HashMap<u32, u64>,
    depth: usize,
) -> u64 {
    if let Some(&steps) = known.get(&id) {
        return steps;
    }
    let Some(function) = functions.get(&id).filter(|_| depth <= MAX_CALL_DEPTH) else {
        return u64::MAX;
    };
    let callees = function.callees.iter().map(|&callee| total(callee, functions, known, depth + 1));
    let steps = callees.fold(function.own_steps, u64::saturating_add);
    known.insert(id, steps);
    steps
}

/// How many vectors each type holds, and each constant that is made of parts.
#[derive(Default)]
struct Sizes {
    vectors: HashMap<u32, u64>,
    numbers: HashMap<u32, u32>,
}

impl Sizes {
    /// Learns from one instruction, and gives its steps.
    fn read(&mut self, op: Op, operands: &[u32]) -> u64 {
        let (id, size) = match (op, operands) {
            (Op::Constant, &[_, id, number, ..]) => {
                self.numbers.insert(id, number);
                return 0;
            }
            (Op::TypeMatrix, &[id, _, columns]) => (id, columns.into()),
            (Op::TypeArray, &[id, element, length]) => {
                let length = self.numbers.get(&length).copied().unwrap_or(1);
                (id, self.of(element).saturating_mul(length.into()))
            }
            (Op::TypeStruct, &[id, ref members @ ..]) => {
                (id, members.iter().map(|&member| self.of(member)).fold(0, u64::saturating_add))
            }
            (Op::TypePointer, &[id, _, target]) => (id, self.of(target)),
            (Op::ConstantComposite, &[ty, id, ..]) => (id, self.of(ty)),
            (Op::Variable | Op::Load | Op::FunctionCall, &[ty, ..]) => return self.of(ty),
            (Op::Store, &[_, value, ..]) => return self.of(value),
            _ => return 1,
        };
        self.vectors.insert(id, size);
        0
    }

    fn of(&self, id: u32) -> u64 {
        self.vectors.get(&id).copied().unwrap_or(1)
    }
}
