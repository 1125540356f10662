//! The changes that SPIR-V needs before naga reads it.

use std::collections::HashMap;

use naga::Interpolation;
use spirv::{BuiltIn, Decoration, Op, StorageClass};

pub const HEADER_WORDS: usize = 5;

/// An `in` or `out` variable that [`detach_ports`] has hidden from naga's entry point.
#[derive(Clone, Copy, Debug, Default)]
pub struct Port {
    /// Its place among the module's global variables, which naga keeps in order.
    pub ordinal: usize,
    pub is_output: bool,
    pub location: Option<u32>,
    pub interpolation: Option<Interpolation>,
    pub is_depth: bool,
}

/// Gives each block and sampler a binding of its own. glslang gives 0 to all that are unused, and
/// a sampler that is split from its texture is found again by the binding after the texture's.
pub fn number_bindings(module: &[u32]) -> Vec<u32> {
    let (mut rewritten, mut count) = (module[..HEADER_WORDS].to_vec(), 0);
    for (op, operands) in instructions(module) {
        match (Op::from_u32(op), operands) {
            (Some(Op::Decorate), &[id, kind, _]) if kind == Decoration::Binding as u32 => {
                push(&mut rewritten, op, &[id, kind, count]);
                count += 1;
            }
            _ => push(&mut rewritten, op, operands),
        }
    }
    rewritten
}

/// The module with every float constant at zero.
pub fn without_floats(module: &[u32]) -> Vec<u32> {
    let (mut rewritten, mut float) = (Vec::new(), None);
    for (op, operands) in instructions(module) {
        match (Op::from_u32(op), operands) {
            (Some(Op::Constant), &[ty, id, _]) if Some(ty) == float => {
                push(&mut rewritten, op, &[ty, id, 0]);
                continue;
            }
            (Some(Op::TypeFloat), &[id, 32]) => float = Some(id),
            _ => {}
        }
        push(&mut rewritten, op, operands);
    }
    rewritten
}

/// Leaves only built-in inputs on the entry point, and lists the variables that it took off.
///
/// naga then keeps those as private variables, of any type, for us to connect.
pub fn detach_ports(module: &[u32]) -> (Vec<u32>, Vec<Port>) {
    let ports = ports_by_id(module);
    let mut rewritten = module[..HEADER_WORDS].to_vec();
    for (op, operands) in instructions(module) {
        let mut operands = operands.to_vec();
        if op == Op::EntryPoint as u32 {
            // The execution model, the function, and "main" with its terminator come first.
            let interface = operands.split_off(4);
            operands.extend(interface.into_iter().filter(|id| !ports.contains_key(id)));
        }
        // naga computes `OpSMod` through floats. The two differ only where GLSL is undefined.
        let op = if op == Op::SMod as u32 { Op::SRem as u32 } else { op };
        push(&mut rewritten, op, &operands);
    }
    let mut ports: Vec<Port> = ports.into_values().collect();
    ports.sort_by_key(|port| port.ordinal);
    (rewritten, ports)
}

fn ports_by_id(module: &[u32]) -> HashMap<u32, Port> {
    let mut decorated = HashMap::<u32, Port>::new();
    let mut ports = HashMap::new();
    let mut ordinal = 0;
    for (op, operands) in instructions(module) {
        match (Op::from_u32(op), operands) {
            (Some(Op::Decorate), &[id, decoration, ref values @ ..]) => {
                decorate(decorated.entry(id).or_default(), decoration, values.first().copied());
            }
            (Some(Op::Variable), &[_, id, class, ..]) => {
                let is_output = class == StorageClass::Output as u32;
                let port = Port { ordinal, is_output, ..decorated.remove(&id).unwrap_or_default() };
                if is_output || (class == StorageClass::Input as u32 && port.location.is_some()) {
                    ports.insert(id, port);
                }
                ordinal += 1;
            }
            _ => {}
        }
    }
    ports
}

fn decorate(port: &mut Port, decoration: u32, value: Option<u32>) {
    match Decoration::from_u32(decoration) {
        Some(Decoration::Location) => port.location = value,
        Some(Decoration::Flat) => port.interpolation = Some(Interpolation::Flat),
        Some(Decoration::NoPerspective) => port.interpolation = Some(Interpolation::Linear),
        Some(Decoration::BuiltIn) => port.is_depth = value == Some(BuiltIn::FragDepth as u32),
        _ => {}
    }
}

pub fn push(module: &mut Vec<u32>, op: u32, operands: &[u32]) {
    module.push((operands.len() as u32 + 1) << 16 | op);
    module.extend(operands);
}

/// Each instruction's opcode and operands.
pub fn instructions(module: &[u32]) -> impl Iterator<Item = (u32, &[u32])> {
    let mut rest = &module[HEADER_WORDS..];
    std::iter::from_fn(move || {
        let (first, operands) = rest.split_off(..(rest.first()? >> 16) as usize)?.split_first()?;
        Some((first & 0xffff, operands))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn modules_are_alike_without_floats_only_if_their_integers_are() {
        let with = |float: f32, integer: u32| {
            let mut module = vec![0; HEADER_WORDS];
            push(&mut module, Op::TypeFloat as u32, &[1, 32]);
            push(&mut module, Op::TypeInt as u32, &[2, 32, 1]);
            push(&mut module, Op::Constant as u32, &[1, 3, float.to_bits()]);
            push(&mut module, Op::Constant as u32, &[2, 4, integer]);
            without_floats(&module)
        };
        assert_eq!(with(1.0, 5), with(2.0, 5));
        assert_ne!(with(1.0, 5), with(1.0, 6));
    }
}
