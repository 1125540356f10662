//! A shader of ours with the interface of one of the game's.
//!
//! It declares what the game's declares, and uses what the game's uses under the same conditions, so
//! that a pack fares beside it as it would beside the real one.

use super::templates;
use crate::game::tables::{Guarded, Signature, VanillaShader, Variable};
use crate::game::{Dialect, Release, Stage};

pub fn text(shader: &VanillaShader, release: &Release) -> String {
    let mut text = header(shader, release) + &declarations(shader) + &functions(shader, release);
    if let Some(stage) = shader.stage() {
        text += &body(shader, stage, release);
    }
    match (shader.guard.first(), shader.guard.last()) {
        (Some(tested), Some(defined)) => {
            format!("#ifndef {tested}\n#define {defined}\n{text}#endif\n")
        }
        _ => text,
    }
}

/// The lines that `write` gives for each item, under that item's condition.
fn each<'a, T>(items: &'a [Guarded<T>], mut write: impl FnMut(&'a T) -> String) -> String {
    let mut text = String::new();
    for Guarded { item, condition } in items {
        let lines = write(item);
        match condition {
            Some(condition) if !lines.is_empty() => {
                text += &format!("#if {condition}\n{lines}#endif\n");
            }
            _ => text += &lines,
        }
    }
    text
}

/// The lines that `write` gives for each name that `shader` uses.
fn each_use(shader: &VanillaShader, write: impl Fn(&str) -> Option<String>) -> String {
    each(&shader.uses, |names| names.split(' ').filter_map(&write).collect())
}

fn header(shader: &VanillaShader, release: &Release) -> String {
    let loader = release.loader;
    let mut text = shader.version.map(|number| format!("#version {number}\n")).unwrap_or_default();
    if loader.dialect == Dialect::Include && shader.stage().is_some() {
        text += "#extension GL_ARB_separate_shader_objects : require\n";
    }
    let directive = loader.dialect.directive();
    let namespace = if loader.imports.take_namespaces { "minecraft:" } else { "" };
    text + &each(&shader.imports, |name| format!("{directive} <{namespace}{name}.glsl>\n"))
}

fn declarations(shader: &VanillaShader) -> String {
    let mut text = String::new();
    text.extend(shader.macros.iter().map(|definition| format!("#define {definition}\n")));
    text += &each(&shader.inputs, |input| declaration(input, "in"));
    text += &each(&shader.outputs, |output| declaration(output, "out"));
    text += &each(&shader.uniforms, |uniform| declaration(uniform, "uniform"));
    text.extend(shader.blocks.iter().map(|block| format!("{block};\n")));
    text.extend(shader.constants.iter().map(|constant| format!("const {constant};\n")));
    text.extend(shader.names.iter().map(|name| format!("const int {name} = 0;\n")));
    text
}

fn declaration(variable: &Variable, storage: &str) -> String {
    let Variable { is_flat, ty, name, place } = variable;
    let key = if storage == "uniform" { "input_attachment_index" } else { "location" };
    let layout = place.map(|place| format!("layout({key} = {place}) ")).unwrap_or_default();
    let flat = if *is_flat { "flat " } else { "" };
    format!("{layout}{flat}{storage} {};\n", typed(ty, name))
}

/// `name` with its type, as in `vec4 name[2]`.
fn typed(ty: &str, name: &str) -> String {
    let (element, length) = ty.split_at(ty.find('[').unwrap_or(ty.len()));
    format!("{element} {name}{length}")
}

fn functions(shader: &VanillaShader, release: &Release) -> String {
    let mut written = Vec::new();
    each(&shader.functions, |function| match templates::function(&function.name, release) {
        // A template holds all the overloads of its name.
        Some(_) if written.contains(&&function.name) => String::new(),
        Some(text) => {
            written.push(&function.name);
            text
        }
        None if function.result == "void" => format!("{} {{}}\n", head(function, "")),
        None => format!("{} {{ return {}(0); }}\n", head(function, ""), function.result),
    })
}

/// The start of a definition of `function`, with `prefix` before its name.
fn head(function: &Signature, prefix: &str) -> String {
    let parameters = function.parameters.iter().enumerate();
    let parameters: Vec<_> =
        parameters.map(|(index, ty)| typed(ty, &format!("p{index}"))).collect();
    format!("{} {prefix}{}({})", function.result, function.name, parameters.join(", "))
}

/// A function that compiles only if an include offers `function` as the game's does.
fn caller(function: &Signature, prefix: &str) -> String {
    let arguments: Vec<_> =
        (0..function.parameters.len()).map(|index| format!("p{index}")).collect();
    let give = if function.result == "void" { "" } else { "return " };
    let call = format!("{}({})", function.name, arguments.join(", "));
    format!("{} {{ {give}{call}; }}\n", head(function, prefix))
}

fn body(shader: &VanillaShader, stage: Stage, release: &Release) -> String {
    let drawing = templates::drawing(&shader.file, release).unwrap_or_default();
    let offered = release.includes().flat_map(|include| &include.shader.functions);
    let known: Vec<&Signature> =
        shader.functions.iter().chain(offered).map(|known| &known.item).collect();
    let own = &known[..shader.functions.len()];
    let is_function = |name: &str| known.iter().any(|function| function.name == name);

    let mut count = 0;
    let callers = each(&shader.uses, |names| {
        count += 1;
        let imported = names.split(' ').filter(|name| own.iter().all(|own| own.name != *name));
        let undrawn = imported.filter(|name| !drawing.contains(&format!("{name}(")));
        // Of an include's overloads, the game's shaders call the last.
        let called = undrawn.filter_map(|name| known.iter().rfind(|known| known.name == name));
        called.map(|function| caller(function, &format!("stand_in_{count}_"))).collect()
    });
    let switches = each_use(shader, |name| {
        let switch = format!("USES_{name}");
        drawing.contains(&switch).then(|| format!("#define {switch}\n"))
    });
    let reads = each_use(shader, |name| {
        if is_function(name) {
            return None;
        }
        let value = value_of(name, shader, stage)?;
        // A vertex stage's sampler may feed only an output that nothing reads.
        let is_spare = stage == Stage::Vertex && value != name;
        let sum = if is_spare { "stand_in_spare" } else { "stand_in_sum" };
        Some(format!("    {sum} += float({value});\n"))
    });
    // A drawing shows what really flows where. Without one, all that is read flows everywhere.
    let written = if drawing.is_empty() { "stand_in_sum" } else { "0" };
    let writes = each_use(shader, |name| {
        let output = shader.outputs.iter().find(|output| output.item.name == name)?;
        Some(format!("    {name} = {}({written});\n", output.item.ty))
    });
    let ending = match stage {
        _ if !drawing.is_empty() => "    stand_in_draw();\n",
        Stage::Vertex => "    gl_Position = vec4(stand_in_sum);\n",
        Stage::Fragment => "",
    };
    // `main` comes first, as 26.2 numbers a stage's outputs in the order of their first use.
    let prototype = if drawing.is_empty() { "" } else { "void stand_in_draw();\n" };
    let start = "void main() {\n    float stand_in_sum = 0.0, stand_in_spare = 0.0;\n";
    format!("{callers}{prototype}{start}{reads}{writes}{ending}}}\n{switches}{drawing}")
}

/// An expression that reads `name`, unless it is not for reading.
fn value_of(name: &str, shader: &VanillaShader, stage: Stage) -> Option<String> {
    let declares = |list: &[Guarded<Variable>]| list.iter().any(|known| known.item.name == name);
    // The tables do not say where an attribute's value ends up, and a guess could blame a pack.
    let is_attribute = stage == Stage::Vertex && declares(&shader.inputs);
    if is_attribute || declares(&shader.outputs) {
        return None;
    }
    let variable = shader.variables().find(|variable| variable.name == name);
    Some(match variable.map_or("", |variable| variable.ty.as_str()) {
        "subpassInput" => format!("subpassLoad({name})"),
        ty if ty.ends_with("samplerBuffer") => format!("texelFetch({name}, 0)"),
        ty if ty.contains("sampler") => format!("textureSize({name}, 0)"),
        _ => name.to_owned(),
    })
}
