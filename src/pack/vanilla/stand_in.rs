//! Shaders that stand in for the game's, written from the facts in [`crate::game`].
//!
//! Each declares what the game's declares, and mentions all that the game's needs from its imports.
//! Those that the preview draws with also get a `draw` function from `templates/vanilla`.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, include_dir};
use serde_json::{Value, json};

use crate::game::{Block, Dialect, Include, Numeric, Pass, Release, VanillaStage};
use crate::pack::Pack;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/vanilla");

const SHADERS: &str = "assets/minecraft/shaders";

pub fn pack(release: &Release) -> &'static Pack {
    static PACKS: LazyLock<Vec<OnceLock<Pack>>> =
        LazyLock::new(|| Release::all().map(|_| OnceLock::new()).collect());
    PACKS[release.index()].get_or_init(|| {
        let mut pack = Pack::default();
        for include in release.includes() {
            pack.insert(
                format!("{SHADERS}/include/{}.glsl", include.name),
                include_text(include, release),
            );
        }
        for stage in release.stages() {
            pack.insert(format!("{SHADERS}/{}", stage.file), stage_text(stage, release));
        }
        let mut effects = BTreeMap::<_, Vec<_>>::new();
        for pass in release.passes() {
            effects.entry(&pass.effect).or_default().push(pass_json(pass));
        }
        for (name, passes) in effects {
            let path = format!("assets/minecraft/post_effect/{name}.json");
            pack.insert(path, json!({ "passes": passes }).to_string());
        }
        pack
    })
}

fn template(path: &str) -> &'static str {
    TEMPLATES.get_file(path).and_then(|file| file.contents_utf8()).unwrap_or_default()
}

fn include_text(include: &Include, release: &Release) -> String {
    let block = include.block.as_ref().and_then(|name| release.block(name));
    let block = block.map(|block| format!("{block};\n")).unwrap_or_default();
    let text = block + template(&format!("include/{}.glsl", include.name));
    match release.dialect {
        // Importing it raises a shader to this version.
        Dialect::MojImport => format!("#version 330\n{text}"),
        Dialect::Include if include.unguarded => text,
        Dialect::Include => {
            let guard = format!("MINECRAFT_{}_GLSL", include.name.to_uppercase());
            format!("#ifndef {guard}\n#define {guard}\n{text}#endif\n")
        }
    }
}

/// Writes each item through `write`, under the condition that follows its `if`.
fn each(items: &[String], write: impl Fn(&str) -> String) -> String {
    let guarded = |item: &String| {
        let Some((item, condition)) = item.split_once(" if ") else { return write(item) + "\n" };
        let is_letter = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
        let words = condition
            .as_bytes()
            .chunk_by(|&one, &next| is_letter(one.into()) == is_letter(next.into()));
        let tests =
            words.map(String::from_utf8_lossy).map(|word| match word.starts_with(is_letter) {
                true => format!("defined({word})"),
                false => word.into(),
            });
        format!("#if {}\n{}\n#endif\n", tests.collect::<String>(), write(item))
    };
    items.iter().map(guarded).collect()
}

/// The word before the name in `flat vec2 name at 3`, and the name.
fn type_and_name(port: &str) -> (&str, &str) {
    let declaration = port.split(" at ").next().unwrap_or_default();
    declaration.trim_start_matches("flat ").split_once(' ').unwrap_or_default()
}

fn stage_text(stage: &VanillaStage, release: &Release) -> String {
    let mut text = String::from("#version 330\n");
    if release.dialect == Dialect::Include {
        text += "#extension GL_ARB_separate_shader_objects : require\n";
    }
    text += &each(&stage.imports, |name| {
        format!("{} <minecraft:{name}.glsl>", release.dialect.directive())
    });
    for (direction, ports) in [("in", &stage.inputs), ("out", &stage.outputs)] {
        text += &each(ports, |port| {
            let (ty, name) = type_and_name(port);
            let layout = port.split_once(" at ").map(|(_, at)| format!("layout(location = {at}) "));
            let flat = if port.starts_with("flat ") { "flat " } else { "" };
            format!("{}{flat}{direction} {ty} {name};", layout.unwrap_or_default())
        });
    }
    text += &each(&stage.samplers, |sampler| format!("uniform {sampler};"));
    let blocks = stage
        .blocks
        .iter()
        .map(|name| release.block(name).cloned().unwrap_or_else(|| name.clone().into()));
    let blocks: Vec<Block> = blocks.collect();
    text.extend(blocks.iter().map(|block| format!("{block};\n")));
    text += &each(&stage.functions, own_function);
    text += &main_function(stage);

    let draw = template(&stage.file);
    if draw.is_empty() {
        return text + "void draw() {}\n";
    }
    // One template serves every release by asking what this one declares.
    let members = blocks.iter().flat_map(|block| &block.members).map(|member| member.name.as_str());
    let ports = stage.inputs.iter().chain(&stage.outputs).map(|port| type_and_name(port).1);
    for name in members.chain(ports).chain(stage.imports.iter().map(String::as_str)) {
        if draw.contains(&format!("HAS_{name}")) {
            text += &format!("#define HAS_{name}\n");
        }
    }
    text + "#ifdef OIT\nvoid draw() {}\n#else\n" + &release.dialect.respell(draw) + "#endif\n"
}

/// A function that the game's shader defines, and that an overridden include therefore may not.
fn own_function(signature: &str) -> String {
    match signature.split(' ').next() {
        Some("void") | None => format!("{signature} {{}}"),
        Some(result) => format!("{signature} {{ return {result}(0); }}"),
    }
}

fn main_function(stage: &VanillaStage) -> String {
    let writes = each(&stage.outputs, |port| {
        let (ty, name) = type_and_name(port);
        format!("    {name} = {ty}(0);")
    });
    let reads = each(&stage.inputs, |port| match type_and_name(port).1 {
        name if stage.file.ends_with(".vsh") || stage.unread.iter().any(|it| it == name) => {
            String::new()
        }
        name => format!("    {name};"),
    });
    let callers = each(&stage.uses, |names| names.split(' ').filter_map(caller).collect());
    let values = each(&stage.uses, |names| {
        let values = names.split(' ').filter(|name| signature(name).is_none());
        values.map(|name| format!("    {name};")).collect()
    });
    format!("{callers}void draw();\nvoid main() {{\n{writes}{reads}{values}    draw();\n}}\n")
}

/// The result and the parameters of the last function called `name` in our includes.
fn signature(name: &str) -> Option<(&'static str, &'static str)> {
    static SIGNATURES: OnceLock<BTreeMap<&str, (&str, &str)>> = OnceLock::new();
    let signatures = SIGNATURES.get_or_init(|| {
        let files = TEMPLATES.get_dir("include").into_iter().flat_map(Dir::files);
        let lines = files.filter_map(|file| file.contents_utf8()).flat_map(str::lines);
        let signatures = lines.filter_map(|line| {
            let (result, rest) = line.split_once(' ')?;
            let (name, rest) = rest.split_once('(')?;
            let is_function =
                !name.contains(' ') && (result == "void" || Numeric::named(result).is_some());
            is_function.then_some((name, (result, rest.split_once(')')?.0)))
        });
        signatures.collect()
    });
    signatures.get(name).copied()
}

/// A function that compiles only if `name` takes and gives what the game's does.
fn caller(name: &str) -> Option<String> {
    let (result, parameters) = signature(name)?;
    let arguments: Vec<_> = parameters.split(", ").filter_map(|it| it.rsplit(' ').next()).collect();
    let call = format!(
        "{}{name}({})",
        if result == "void" { "" } else { "return " },
        arguments.join(", ")
    );
    Some(format!("{result} calls_{name}({parameters}) {{ {call}; }}\n"))
}

fn pass_json(pass: &Pass) -> Value {
    let inputs = pass.inputs.iter().map(|name| json!({ "sampler_name": name, "target": "main" }));
    let uniforms = pass.blocks.iter().map(|block| {
        let values = block.members.iter().map(|member| {
            let zeros = vec![0; Numeric::named(&member.ty).map_or(1, |ty| ty.rows) as usize];
            let value = if zeros.len() == 1 { json!(0) } else { json!(zeros) };
            json!({ "name": member.name, "type": member.ty, "value": value })
        });
        (block.name.clone(), values.collect())
    });
    json!({
        "vertex_shader": pass.vertex,
        "fragment_shader": pass.fragment,
        "inputs": inputs.collect::<Value>(),
        "output": "main",
        "uniforms": uniforms.collect::<serde_json::Map<_, _>>(),
    })
}
