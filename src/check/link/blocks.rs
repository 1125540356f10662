//! Uniform blocks as a shader declares them, against what the game writes into them.

use std::collections::HashSet;

use super::pair::{Declared, Link};
use crate::check::Effect;
use crate::game::{Block, Member, Numeric, Std140};
use crate::glsl::Variable;
use crate::{Diagnostic, Rule};

/// A member that is read, and where std140 puts it.
struct Placed<'a> {
    member: &'a Variable,
    offset: u32,
}

impl Placed<'_> {
    fn is_at(&self, real: &Member) -> bool {
        real.offset == self.offset && Numeric::named(&real.ty) == Numeric::named(&self.member.ty)
    }
}

/// Gives the names of the blocks that it finds wrong.
pub fn check<'a>(link: &mut Link<'a>) -> HashSet<&'a str> {
    let mut stale = HashSet::new();
    for block in link.uniforms().filter(|uniform| uniform.variable.is_block()) {
        let name = block.variable.name.as_str();
        let own = link.program.blocks.iter().find(|own| own.name == name);
        let Some(supplied) = own.or(link.release.block(name)) else { continue };
        let read = read_members(block.variable);
        // Only the game's own blocks are known by their members' names.
        let fault = read.iter().find_map(|placed| misreading(placed, supplied, own.is_none()));
        if let Some(fault) = fault {
            stale.insert(name);
            let error = link.blame(describe(link, supplied, fault), block);
            // That the other stage disagrees is part of the same mistake.
            if link.reaches_a_driver() && disagrees(link, block.variable) {
                link.fail_to_link(error.clone());
            }
            link.add(error, Effect::WrongValues);
        } else if own.is_some() {
            check_order(link, block, &read, supplied);
        }
    }
    stale
}

fn disagrees(link: &Link, block: &Variable) -> bool {
    let mut others = link.uniforms().map(|uniform| uniform.variable);
    others.any(|other| other.name == block.name && !other.is_declared_like(block))
}

fn read_members(block: &Variable) -> Vec<Placed<'_>> {
    let mut layout = Std140::default();
    let placed = block.members.iter().map_while(|member| {
        layout.end = member.offset.unwrap_or(layout.end);
        Some(Placed { member, offset: layout.place(&member.ty, member.length)? })
    });
    placed.filter(|placed| placed.member.is_used()).collect()
}

/// How `placed` is wrong, if it lies where the game writes something else.
fn misreading(placed: &Placed, supplied: &Block, goes_by_name: bool) -> Option<String> {
    let Placed { member, offset } = placed;
    let cause = match supplied.member(&member.name).filter(|_| goes_by_name) {
        Some(real) if placed.is_at(real) => return None,
        Some(real) => format!("the game writes it as `{}` at byte {}", real.ty, real.offset),
        // Names do not matter to the game, and an array may gather several values.
        None if supplied.members.iter().any(|real| placed.is_at(real)) => return None,
        None => "the game writes no such value there".into(),
    };
    Some(format!("`{}` is read as `{}` at byte {offset}, but {cause}", member.name, member.ty))
}

fn describe(link: &Link, supplied: &Block, fault: String) -> Diagnostic {
    let name = &supplied.name;
    let describe = |member: &Member| format!("{} {}", member.ty, member.name).trim().to_owned();
    let members: Vec<_> = supplied.members.iter().take(16).map(describe).collect();
    let error = Rule::StaleBlock
        .error(format!("`{name}` does not match what the game writes into it"))
        .note(fault)
        .note(format!("the game writes: {}", members.join(", ")));
    let include = link.release.includes().find(|include| include.block.as_ref() == Some(name));
    match include {
        Some(include) => {
            error.hint(format!("use this release's own `minecraft:{}.glsl`", include.name))
        }
        None if link.release.block(name).is_some() => error,
        None if link.release.loader.post.pads_vectors => error.hint(
            "values are matched by order, and up to 26.2 nothing can follow a `vec3` closely",
        ),
        None => error.hint("values are matched by order"),
    }
}

/// A post pass's values go in by order, and their `name` is ignored (`PostPass`).
fn check_order(link: &mut Link, block: Declared, read: &[Placed], supplied: &Block) {
    let misplaced = read.iter().find_map(|placed| {
        let got = supplied.members.iter().find(|real| placed.is_at(real))?;
        let is_listed_elsewhere =
            supplied.member(&placed.member.name).is_some_and(|own| own != got);
        is_listed_elsewhere.then_some((placed.member, got))
    });
    let Some((member, got)) = misplaced else { return };
    let warning = Rule::PostUniformOrder
        .warning(format!("`{}` gets the value that the pass calls `{}`", member.name, got.name))
        .note("the game ignores each `name`, and fills the block in the order of the list")
        .hint(format!("list the values of `{}` in the shader's order", supplied.name));
    link.add(link.blame(warning, block.shader.declares(member)), Effect::WrongValues);
}
