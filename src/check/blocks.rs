//! Uniforms as a shader declares them, against the game's layout and against the other stage.

use super::Effect;
use super::programs::{Link, Shader};
use crate::game::{Backend, Member, Std140};
use crate::glsl::Variable;
use crate::{Diagnostic, Rule};

pub fn check(link: &mut Link) {
    let [vertex, fragment] = link.shaders();
    let in_both =
        |first: &'_ Variable| fragment.interface.uniforms.iter().find(|it| it.name == first.name);
    let pairs = vertex.interface.uniforms.iter().filter_map(|first| Some([first, in_both(first)?]));
    let mut mismatched: Vec<_> =
        pairs.filter(|[first, second]| shape(first) != shape(second)).collect();
    for shader in link.shaders() {
        for declared in &shader.interface.uniforms {
            let Some(error) = stale(link, shader, declared) else { continue };
            // That the other stage disagrees is part of the same mistake.
            let disagrees =
                mismatched.extract_if(.., |[first, _]| first.name == declared.name).count() > 0;
            let is_refused = disagrees && link.backend == Backend::OpenGl;
            link.add(
                Some(error),
                if is_refused { link.program.failure } else { Effect::WrongValues },
            );
        }
    }
    mismatched.into_iter().for_each(|pair| mismatch(link, pair));
}

fn shape(uniform: &Variable) -> (String, Vec<(String, &String)>) {
    (uniform.full_type(), uniform.members.iter().map(|it| (it.full_type(), &it.name)).collect())
}

/// The error for a block in which a member that is used lies where the game writes something else.
fn stale(link: &Link, shader: Shader, declared: &Variable) -> Option<Diagnostic> {
    let own = link.program.blocks.iter().find(|block| block.name == declared.name);
    let supplied = own.or(link.release.block(&declared.name))?;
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
    let wrong = wrong?;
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
    link.blame(error, shader, declared.line)
}

fn mismatch(link: &mut Link, [first, second]: [&Variable; 2]) {
    let message = format!("`{}` is declared differently in the two stages", first.name);
    let (diagnostic, effect) = match link.backend {
        Backend::OpenGl => (Rule::UniformMismatch.error(message), link.program.failure),
        Backend::Vulkan => return,
        // The game does not look, but its OpenGL back end has the driver link the result.
        Backend::SpirV => (Rule::UniformMismatch.warning(message), Effect::SomeDevices),
    };
    let is_games = link.fragment.unit.span(second.line).file.is_vanilla;
    let (shader, uniform) = if is_games { (link.vertex, first) } else { (link.fragment, second) };
    link.add(
        shader.unit.blame(diagnostic.hint("import one declaration into both"), uniform.line),
        effect,
    );
}
