//! Uniforms as a shader declares them, against the game's layout and against the other stage.

use super::Effect;
use super::programs::{Link, Shader};
use crate::Rule;
use crate::game::{Backend, Block, Member, Std140};
use crate::glsl::Variable;

pub fn check(link: &mut Link) {
    let program = link.program;
    for shader in link.shaders() {
        for declared in shader.interface.uniforms.iter().filter(|uniform| uniform.is_block()) {
            let own = program.blocks.iter().find(|block| block.name == declared.name);
            if let Some(supplied) = own.or(link.release.block(&declared.name)) {
                check_layout(link, shader, declared, supplied);
            }
        }
    }
    check_agreement(link);
}

/// Reports a block in which a member that is used lies where the game writes something else.
fn check_layout(link: &mut Link, shader: Shader, declared: &Variable, supplied: &Block) {
    let mut layout = Std140::default();
    let placed =
        declared.members.iter().map_while(|it| Some((it, layout.place(&it.ty, it.length)?)));
    let wrong = placed.filter(|(member, _)| member.is_used()).find_map(|(member, offset)| {
        let is_there = |it: &Member| it.offset == offset && it.ty == member.ty;
        let cause = match supplied.member(&member.name) {
            Some(real) if is_there(real) => return None,
            Some(real) => format!("the game writes it as `{}` at byte {}", real.ty, real.offset),
            // Names do not matter to the game, and an array may gather several values.
            None if supplied.members.iter().any(is_there) => return None,
            None => "the game writes no such value there".into(),
        };
        Some(format!("`{}` is read as `{}` at byte {offset}, but {cause}", member.name, member.ty))
    });
    let Some(wrong) = wrong else { return };
    let members: Vec<_> = supplied
        .members
        .iter()
        .map(|it| format!("{} {}", it.ty, it.name).trim().to_owned())
        .collect();
    let error = Rule::StaleBlock
        .error(format!("`{}` does not match what the game writes into it", declared.name));
    let error = error.note(wrong).note(format!("the game writes: {}", members.join(", ")));
    let include =
        link.release.includes().find(|include| include.block.as_ref() == Some(&declared.name));
    let error = match include {
        Some(include) => {
            error.hint(format!("use this release's own `minecraft:{}.glsl`", include.name))
        }
        None if link.release.block(&declared.name).is_some() => error,
        None => error.hint(
            "values are matched by order, and up to 26.2 nothing can follow a `vec3` closely",
        ),
    };
    link.add(link.blame(error, shader, declared.line), Effect::WrongValues);
}

fn check_agreement(link: &mut Link) {
    let shape = |uniform: &Variable| {
        let members =
            uniform.members.iter().map(|member| (member.full_type(), member.name.clone()));
        (uniform.full_type(), members.collect::<Vec<_>>())
    };
    let [vertex, fragment] = link.shaders();
    for first in &vertex.interface.uniforms {
        let second = fragment
            .interface
            .uniforms
            .iter()
            .find(|it| it.name == first.name && shape(it) != shape(first));
        let Some(second) = second else { continue };
        let message = format!("`{}` is declared differently in the two stages", first.name);
        let (diagnostic, effect) = match link.backend {
            Backend::OpenGl => (Rule::UniformMismatch.error(message), link.program.failure),
            Backend::Vulkan => continue,
            // The game does not look, but its OpenGL back end has the driver link the result.
            Backend::SpirV => (Rule::UniformMismatch.warning(message), Effect::SomeDevices),
        };
        let is_games = fragment.unit.span(second.line).file.is_vanilla;
        let (shader, uniform) = if is_games { (vertex, first) } else { (fragment, second) };
        link.add(
            shader.unit.blame(diagnostic.hint("import one declaration into both"), uniform.line),
            effect,
        );
    }
}
