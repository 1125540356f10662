//! The uniforms of one stage against those of the other, which GLSL 330 (4.3.5, 4.3.7) has agree
//! whether they are used or not.

use std::collections::{HashMap, HashSet};

use super::loose::with_cure;
use super::pair::{Declared, Link, Shader, by_name};
use crate::Rule;
use crate::glsl::Variable;

/// Passes over the `stale` blocks, and gives the names that it finds declared twice.
pub fn check<'a>(link: &mut Link<'a>, stale: &HashSet<&str>) -> HashSet<&'a str> {
    if !link.reaches_a_driver() {
        return HashSet::new();
    }
    let in_vertex = by_name(&link.vertex.interface.uniforms);
    for second in &link.fragment.interface.uniforms {
        if let Some(first) = in_vertex.get(second.name.as_str())
            && first.is_block() == second.is_block()
            && !stale.contains(second.name.as_str())
            && !link.is_full()
        {
            compare(link, link.vertex.declares(first), link.fragment.declares(second));
        }
    }
    // SPIRV-Cross gives every block an instance name, so that members cannot clash.
    if link.backend.driver_links() { check_names(link) } else { HashSet::new() }
}

fn compare(link: &mut Link, first: Declared, second: Declared) {
    let (one, other) = (first.variable, second.variable);
    let packing = |block: &Variable| ["std140", "packed"].map(|layout| block.has(layout));
    let difference = if !one.is_declared_like(other) {
        difference(one, other)
    } else if !link.backend.driver_links() {
        return;
    } else if one.has_instance != other.has_instance {
        "only one of them has a name after its `}`".into()
    } else if packing(one) != packing(other) {
        "only one of them has `layout(std140)`".into()
    } else if one.value.zip(other.value).is_some_and(|(one, other)| one != other) {
        "they start with different values".into()
    } else {
        return;
    };
    let error = Rule::UniformMismatch
        .error(format!("`{}` is declared differently in the two shaders", one.name))
        .note(difference)
        .hint("import one declaration into both");
    link.fail_to_link(link.blame_either(error, second, first));
}

fn difference(vertex: &Variable, fragment: &Variable) -> String {
    let describe = |member: Option<&Variable>| match member {
        Some(member) => format!("`{} {}`", member.full_type(), member.name),
        None => "nothing".into(),
    };
    let pairs = vertex.members.iter().zip(&fragment.members);
    let alike =
        pairs.take_while(|(one, other)| one.name == other.name && one.is_declared_like(other));
    let alike = alike.count();
    let [one, other] = [vertex, fragment]
        .map(|side| describe(if side.is_block() { side.members.get(alike) } else { Some(side) }));
    if one == other {
        return "their layouts differ".into();
    }
    format!("the vertex shader has {one} where the fragment shader has {other}")
}

/// A name that stands for a uniform, and the block that it is a member of.
#[derive(Clone, Copy)]
struct Name<'a> {
    declared: Declared<'a>,
    block: Option<&'a str>,
}

fn names(shader: Shader<'_>) -> Vec<Name<'_>> {
    let mut names = Vec::new();
    for uniform in shader.interface.uniforms.iter().filter(|uniform| !uniform.has_instance) {
        let block = Some(uniform.name.as_str());
        names.extend(
            uniform.members.iter().map(|member| Name { declared: shader.declares(member), block }),
        );
        if !uniform.is_block() {
            names.push(Name { declared: shader.declares(uniform), block: None });
        }
    }
    names
}

/// Both stages share one set of names for uniforms (seen in the game; toxicity188/BetterHud#340).
fn check_names<'a>(link: &mut Link<'a>) -> HashSet<&'a str> {
    let name_of = |name: &Name<'a>| name.declared.variable.name.as_str();
    let in_vertex: HashMap<&str, Name> =
        names(link.vertex).into_iter().map(|name| (name_of(&name), name)).collect();
    let (mut clashing, mut told) = (HashSet::new(), HashSet::new());
    for second in names(link.fragment) {
        let name = name_of(&second);
        let Some(&first) = in_vertex.get(name).filter(|first| first.block != second.block) else {
            continue;
        };
        clashing.insert(name);
        if !told.insert([first.block, second.block]) || link.is_full() {
            continue;
        }
        let [loose, member] =
            if second.block.is_none() { [second, first] } else { [first, second] };
        let block = member.block.unwrap_or_default();
        let error = match loose.block {
            None => {
                let message = format!(
                    "`{name}` is outside any block in one shader, and in the block `{block}` in the other"
                );
                with_cure(link, Rule::DuplicateUniform.error(message), loose.declared)
            }
            Some(other) => {
                let message = format!(
                    "`{name}` is in `{other}` in one shader, and in `{block}` in the other"
                );
                Rule::DuplicateUniform
                    .error(message)
                    .hint("import the same block into both shaders")
            }
        };
        link.fail_to_link(link.blame_either(error, loose.declared, member.declared));
    }
    clashing
}
