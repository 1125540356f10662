//! Finds where a shader takes a quad's corner from the vertex's number.

use crate::glsl::lexer::is_name;
use crate::glsl::model::maps::HashSet;
use crate::glsl::model::{DeclarationId, Model, Tokens, Usage};

/// The first mention of the number, or of a plain copy of it, that is taken modulo 4.
pub fn find(model: &Model, usage: &Usage) -> Option<usize> {
    let mut copies: HashSet<DeclarationId> = HashSet::default();
    for reference in usage.reached() {
        let is_number = matches!(model.word(reference.token), "gl_VertexID" | "gl_VertexIndex");
        if !is_number && !reference.target.is_some_and(|target| copies.contains(&target)) {
            continue;
        }
        let operand = widen(model, reference.token..reference.token + 1);
        let by = number(model, operand.end + 1);
        let is_in_mod = operand.start.checked_sub(2).is_some_and(|at| model.word(at) == "mod");
        match model.word(operand.end) {
            "%" if by == Some(4.0) => return Some(reference.token),
            "," if by == Some(4.0) && is_in_mod => return Some(reference.token),
            "&" if by == Some(3.0) => return Some(reference.token),
            _ => {}
        }
        let is_copy = |copy: &DeclarationId| {
            model[*copy].value.as_ref() == Some(&operand) && !usage.get(*copy).is_written
        };
        copies.extend(reference.feeds.filter(is_copy));
    }
    None
}

/// Takes in the casts and brackets round `operand`, with any number that is added within them.
fn widen(model: &Model, mut operand: Tokens) -> Tokens {
    while model.word_before(operand.start) == "(" {
        let is_offset = matches!(model.word(operand.end), "+" | "-")
            && number(model, operand.end + 1).is_some();
        let closer = operand.end + if is_offset { 2 } else { 0 };
        let callee = model.word_before(operand.start - 1);
        let is_cast = matches!(callee, "int" | "uint" | "float");
        if model.word(closer) != ")" || (is_name(callee) && !is_cast && callee != "return") {
            break;
        }
        operand = operand.start - 1 - usize::from(is_cast)..closer + 1;
    }
    operand
}

fn number(model: &Model, token: usize) -> Option<f32> {
    match model.reference_at(token) {
        Some(reference) => Some(model[reference.target?].constant? as f32),
        None => model.number(token),
    }
}
