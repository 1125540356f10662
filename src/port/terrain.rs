//! The terrain's shaders, whose inputs have changed more than any other's.

use super::condition::Condition;
use super::imports::{directive, offered, remove_imports};
use super::includes::supply;
use super::stage::{When, declare};
use super::tree::{Tree, core, include};
use super::values::neutral;
use crate::game::Stage;
use crate::glsl::model::Storage;

const UNPACK: &str = include_str!("../../templates/vanilla/terrain_vertex.glsl");

fn stages(tree: &Tree) -> Vec<String> {
    Stage::BOTH
        .into_iter()
        .map(|stage| core("terrain", stage))
        .filter(|path| tree.has(path))
        .collect()
}

/// Puts `lines` in place of the stage's import of `name`, and gives whether it had one.
fn replace_import(tree: &mut Tree, stage: &str, name: &str, lines: &str) -> bool {
    let path = include(name);
    let is_imported = tree.edges(stage).iter().any(|edge| edge.to == path);
    if is_imported {
        tree.hoist(name);
        tree.edit(stage, |rewrite| {
            remove_imports(rewrite, &path);
            rewrite.insert_at_top(lines);
        });
    }
    is_imported
}

/// A `#define` for each of `values` that the stage mentions.
fn defines(tree: &Tree, stage: &str, values: &[[&str; 2]]) -> String {
    let closure = tree.closure(stage);
    let used = values.iter().filter(|[name, _]| tree.mentions(&closure, name));
    used.map(|[name, value]| format!("\n#define {name} {value}")).collect()
}

/// 1.21.11: `ChunkSection` takes the place of `DynamicTransforms`.
pub fn use_chunk_section(tree: &mut Tree) {
    for stage in stages(tree) {
        let values = [
            ["ModelOffset", "(vec3(ChunkPosition - CameraBlockPos) + CameraOffset)"],
            ["ColorModulator", "vec4(1.0)"],
            ["TextureMat", "mat4(1.0)"],
        ];
        let defines = defines(tree, &stage, &values);
        let closure = tree.closure(&stage);
        let needs_camera = tree.mentions(&closure, "ModelOffset");
        let needs_block = needs_camera || tree.mentions(&closure, "ModelViewMat");
        let import = if needs_block {
            directive(tree.release, &include("chunksection"))
        } else {
            String::new()
        };
        if tree.edges(&stage).iter().any(|edge| edge.to == include("dynamictransforms")) {
            tree.make_room(&stage, &offered(tree.release, "chunksection"));
        }
        if replace_import(tree, &stage, "dynamictransforms", (import + &defines).trim_start())
            && needs_camera
        {
            tree.import(&stage, "globals");
        }
    }
}

/// Back to 1.21.10, where the chunk's place comes as `ModelOffset`.
pub fn use_dynamic_transforms(tree: &mut Tree) {
    for stage in stages(tree) {
        let closure = tree.closure(&stage);
        let size = if tree.declares(&closure, "Sampler0") {
            "textureSize(Sampler0, 0)"
        } else {
            "ivec2(1)"
        };
        let values =
            [["ChunkPosition", "ivec3(0)"], ["ChunkVisibility", "1.0"], ["TextureSize", size]];
        let lines = directive(tree.release, &include("dynamictransforms"))
            + &defines(tree, &stage, &values);
        if replace_import(tree, &stage, "chunksection", &lines) {
            tree.edit(&stage, |rewrite| {
                rewrite.rename("CameraOffset", "ModelOffset");
                rewrite.rename("CameraBlockPos", &neutral("", "ivec3"));
            });
        }
    }
}

/// 26.3: part of `ChunkSection` moves to a block of its own, and with multi-draw the rest comes as
/// attributes.
pub fn allow_multidraw(tree: &mut Tree) {
    for stage in stages(tree) {
        let [globals, section] =
            ["terrainglobals", "chunksection"].map(|name| directive(tree.release, &include(name)));
        let otherwise = if stage.ends_with(".vsh") {
            "in ivec3 ChunkPosition;\nin float ChunkVisibility;".to_owned()
        } else {
            let closure = tree.closure(&stage);
            if tree.mentions(&closure, "ChunkPosition") {
                let change = "the fragment shader has no `ChunkPosition` where the terrain is drawn in batches";
                tree.flag(
                    &stage,
                    &["ChunkPosition"],
                    change,
                    "it is 0 there: pass it from the vertex shader as a `flat out`",
                );
            }
            "in float chunkVisibility;\n#define ChunkVisibility chunkVisibility\n#define ChunkPosition ivec3(0)".to_owned()
        };
        let lines =
            format!("{globals}\n#ifndef MULTIDRAW_TERRAIN\n{section}\n#else\n{otherwise}\n#endif");
        replace_import(tree, &stage, "chunksection", &lines);
    }
    let vertex = core("terrain", Stage::Vertex);
    let closure = tree.closure(&vertex);
    if tree.declares(&closure, "ChunkVisibility") && !tree.declares(&closure, "chunkVisibility") {
        tree.edit(&vertex, |rewrite| declare(rewrite, "out float chunkVisibility;"));
        tree.extend_main(&vertex, When::Last, "chunkVisibility = ChunkVisibility;");
    }
}

/// Back to 26.2, where `ChunkSection` holds it all.
pub fn without_multidraw(tree: &mut Tree) {
    for stage in stages(tree) {
        if replace_import(tree, &stage, "terrainglobals", "") {
            tree.import(&stage, "chunksection");
        }
    }
}

/// 26.4: the vertices are packed in a buffer, so what were attributes are unpacked first.
pub fn unpack_vertices(tree: &mut Tree) {
    let stage = core("terrain", Stage::Vertex);
    if !tree.has(&stage) {
        return;
    }
    let is_packed = |name: &str| matches!(name, "Position" | "Color" | "UV0" | "UV2");
    // Other stages may import the same files, and still have attributes.
    tree.edit_each(&tree.closure(&stage), |rewrite| {
        let globals = rewrite.model.globals();
        for input in
            globals.filter(|global| global.storage == Storage::In && is_packed(&global.name))
        {
            Condition::unless("PER_FACE_INCREMENT").keep(rewrite, input.statement.clone(), "");
        }
    });
    supply(tree, &stage, "terrain_vertex", UNPACK);
    tree.extend_main(&stage, When::First, "unpackTerrainVertex(BufferStartOffsets);");
    let lines = "uniform usamplerBuffer TerrainVertexBuffer;\n\
        #ifdef MULTIDRAW_TERRAIN\nin ivec2 BufferStartOffsets;\n#endif";
    tree.edit(&stage, |rewrite| rewrite.insert_at_top(lines));
    let advice = "they are now unpacked as the pre-releases pack them, which may yet change: look at the result";
    tree.flag(
        &stage,
        &[],
        "the terrain's vertices come from a buffer, and not as attributes",
        advice,
    );
}
