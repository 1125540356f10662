//! The vertex stage of a pass: a quad with `Position` up to 1.21.8, and then one bare triangle.

use serde_json::json;

use super::blocks::{SAMPLER_INFO, fill_games_blocks};
use super::{Pass, effects, games_shader, own_effects, own_stages, position_type};
use crate::game::Stage;
use crate::glsl::Model;
use crate::glsl::model::{Declaration, Kind, Storage};
use crate::pack::Id;
use crate::port::file::File;
use crate::port::imports::remove_imports;
use crate::port::stage::When;
use crate::port::tree::{SHADERS, Tree, core, include, stem};

/// From 0 to 1 across the screen, and so to 2 at the triangle's far corners.
const CORNER: &str = "2.0 * vec2(gl_VertexID == 1, gl_VertexID == 2)";

/// 1.21.9: passes have no attributes, and the game keeps one vertex shader of its five.
pub fn draw_triangles(tree: &mut Tree) {
    let effects = effects(tree);
    for path in own_stages(tree, &effects, Stage::Vertex).into_keys() {
        compute_position(tree, path);
    }
    let mut supplied = Vec::new();
    for effect in &effects {
        effect.rewrite(tree, |tree, pass, json| {
            let vertex = pass.stage(Stage::Vertex);
            if !tree.has(vertex) && games_shader(tree, tree.release, vertex).is_none() {
                match own_equivalent(tree, pass) {
                    Some(text) => supplied.push((vertex.to_owned(), File::new(text))),
                    None => json["vertex_shader"] = json!("minecraft:core/screenquad"),
                }
            }
            fill_games_blocks(tree, pass, &pass.stages, json);
        });
    }
    tree.files.extend(supplied);
}

/// A vertex stage of ours in place of the game's lost one, if the pass needs more than `texCoord`.
fn own_equivalent(tree: &Tree, pass: &Pass) -> Option<String> {
    let reads = |name| tree.mentions(&tree.closure(pass.stage(Stage::Fragment)), name);
    let (declarations, line) = match stem(pass.stage(Stage::Vertex)) {
        "sobel" if reads("oneTexel") => {
            ("out vec2 oneTexel;\n".to_owned(), "oneTexel = 1.0 / InSize;")
        }
        "blur" if reads("sampleStep") => {
            let blocks = &games_shader(tree, tree.previous, pass.stage(Stage::Vertex))?.blocks;
            let config = blocks.iter().find(|block| block.member("BlurDir").is_some())?;
            (format!("out vec2 sampleStep;\n\n{config};\n"), "sampleStep = BlurDir / InSize;")
        }
        "invert" => {
            (String::new(), "texCoord = vec2(texCoord.x, 1.0 - texCoord.y) * OutSize / InSize;")
        }
        _ => return None,
    };
    Some(format!(
        "#version 330\n\n{SAMPLER_INFO}\n\nout vec2 texCoord;\n{declarations}\nvoid main() {{\n    \
         texCoord = {CORNER};\n    gl_Position = vec4(2.0 * texCoord - 1.0, 0.0, 1.0);\n    {line}\n}}\n"
    ))
}

fn is_position(global: &Declaration) -> bool {
    global.name == "Position" && global.storage == Storage::In
}

/// Whether the code tells the quad's corners apart, which a larger triangle would not survive.
fn tests_corners(model: &Model) -> bool {
    let is_compared = |token: usize| {
        let rest = model.words(token..model.tokens().end);
        let mut clause = rest.take_while(|word| !matches!(*word, ";" | "{" | "}"));
        clause.any(|word| matches!(word, "<" | ">" | "<=" | ">=" | "==" | "!="))
    };
    model.mentions("gl_VertexID").next().is_some()
        || model.mentions("Position").any(|mention| is_compared(mention.token))
}

fn compute_position(tree: &mut Tree, path: &str) {
    let closure = tree.closure(path);
    let Some(ty) = position_type(tree, &closure) else { return };
    let is_by_corner = closure.iter().any(|path| tests_corners(&tree.files[path].model));
    tree.edit_each(&closure, |rewrite| {
        let model = rewrite.model;
        for position in model.globals().filter(|global| is_position(global)) {
            rewrite.remove(position.qualifiers.clone());
        }
    });
    let rest = match ty.as_str() {
        "vec2" => "",
        "vec3" => ", 0.0",
        _ => ", 0.0, 1.0",
    };
    let mut lines = format!("Position = {ty}({CORNER}{rest});");
    lines.extend(own_projection(tree, path));
    tree.extend_main(path, When::First, &lines);
    if is_by_corner {
        tree.extend_main(
            path,
            When::Last,
            "gl_Position = vec4(2.0 * Position.xy - 1.0, 0.0, 1.0);",
        );
        let change = "a post pass is one triangle twice the size of the screen, and this shader expects the corners of a quad";
        let advice = "it now covers the whole screen: make sure that each output is constant, or grows evenly with `Position`";
        tree.flag(path, &["Position", "gl_VertexID"], change, advice);
    }
}

/// Gives the stage a matrix of its own for `ProjMat`, which passes go on to lose, and the line that
/// fills it.
fn own_projection(tree: &mut Tree, path: &str) -> Option<String> {
    let closure = tree.closure(path);
    if !tree.mentions(&[path.to_owned()], "ProjMat") {
        return None;
    }
    let mut sizes = closure.iter().filter_map(|path| output_size(&tree.files[path].model));
    let declared = sizes.next();
    let needs_import = tree.mentions(&closure[1..], "ProjMat")
        || tree.mentions(&closure, "projection_from_position");
    tree.edit(path, |rewrite| {
        rewrite.replace_uses("ProjMat", "pixelsToScreen");
        if declared.is_none() {
            rewrite.insert_at_top(SAMPLER_INFO);
        }
        rewrite.insert_at_top("mat4 pixelsToScreen;");
        if !needs_import {
            remove_imports(rewrite, &include("projection"));
        }
    });
    let size = declared.unwrap_or_else(|| "OutSize".into());
    Some(format!(
        "\npixelsToScreen = mat4(2.0 / {size}.x, 0, 0, 0, 0, 2.0 / {size}.y, 0, 0, 0, 0, 0, 0, -1, -1, 0, 1);"
    ))
}

/// How the code reaches the first member of `SamplerInfo`.
fn output_size(model: &Model) -> Option<String> {
    let block = model.global("SamplerInfo").filter(|block| block.kind == Kind::Block)?;
    let member = &model[*block.children.first()?].name;
    Some(match block.instance {
        Some(instance) => format!("{}.{member}", model[instance].name),
        None => member.clone(),
    })
}

/// 26.2: gives a pass its own copy of the pack's vertex stage, if that has outputs which the game's
/// fragment stage leaves out. Other passes may read those, and no `#if` tells passes apart.
pub fn copy_shared_stages(tree: &mut Tree) {
    let effects = effects(tree);
    let users = own_stages(tree, &effects, Stage::Vertex);
    for effect in &effects {
        effect.amend(tree, |tree, pass, json| {
            let [vertex, fragment] = &pass.stages;
            let mut others = users.get(vertex.as_str()).into_iter().flatten();
            if others.any(|other| other.stage(Stage::Fragment) != fragment)
                && leaves_out_an_output(tree, vertex, fragment)
            {
                let copy = vertex.replace(".vsh", &format!("_for_{}.vsh", stem(fragment)));
                let id = Id::of_file(&copy, "shaders/", ".vsh");
                json["vertex_shader"] = json!(id.map(|id| id.to_string()));
                tree.files.insert(copy, tree.files[vertex].clone());
            }
        });
    }
}

/// Whether `fragment` is the game's, and lacks an input for some output of `vertex`.
fn leaves_out_an_output(tree: &Tree, vertex: &str, fragment: &str) -> bool {
    let Some(games) = games_shader(tree, tree.release, fragment) else { return false };
    let closure = tree.closure(vertex);
    let mut globals = closure.iter().flat_map(|path| tree.files[path].model.globals());
    globals.any(|global| {
        global.storage == Storage::Out && games.variables().all(|input| input.name != global.name)
    })
}

/// Where the game's full-screen vertex shader has another name or is not there yet, has each of the
/// pack's passes use the one that the game's own effects pair with its fragment stage.
pub fn follow_screen_shader(tree: &mut Tree) {
    let release = tree.release;
    let games_passes = || release.effects().flat_map(|effect| &effect.passes);
    let partner_of = |fragment: &str| {
        let pass =
            games_passes().find(|pass| format!("{SHADERS}{}.fsh", pass.shaders[1]) == fragment)?;
        Some(pass.shaders[0].as_str())
    };
    for effect in own_effects(tree) {
        effect.rewrite(tree, |tree, pass, json| {
            let vertex = pass.stage(Stage::Vertex);
            let is_screen = ["screenquad", "screentriangle"]
                .iter()
                .any(|name| core(name, Stage::Vertex) == vertex);
            if !is_screen || tree.has(vertex) || games_shader(tree, release, vertex).is_some() {
                return;
            }
            let fragment = pass.stage(Stage::Fragment);
            let paired = if tree.has(fragment) { None } else { partner_of(fragment) };
            let plainest = partner_of(&format!("{SHADERS}post/blit.fsh"));
            let Some(id) = paired.or(plainest).and_then(Id::parse) else { return };
            json["vertex_shader"] = json!(id.to_string());
            fill_games_blocks(tree, pass, &[id.stage_file(Stage::Vertex)], json);
        });
    }
}
