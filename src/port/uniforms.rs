//! Single uniforms, attributes and functions that the game has replaced.

use super::blocks::is_loose;
use super::imports::remove_imports;
use super::includes::ported;
use super::phrase;
use super::stage::declare;
use super::tree::{Tree, core};
use crate::game::Stage;

/// 1.20.5: what is left of `IViewRotMat` is no rotation at all.
pub fn drop_view_rotation(tree: &mut Tree) {
    tree.edit_all(|rewrite| {
        rewrite.remove_variables(|global| is_loose(global) && global.name == "IViewRotMat");
        rewrite.replace_uses("IViewRotMat", "mat3(1.0)");
    });
}

/// 1.21.5: the uniform `EndPortalLayers` becomes a define.
pub fn count_portal_layers(tree: &mut Tree) {
    tree.edit_all(|rewrite| {
        rewrite.remove_variables(|global| is_loose(global) && global.name == "EndPortalLayers");
        rewrite.rename("EndPortalLayers", "PORTAL_LAYERS");
    });
}

/// 1.21.11: `LineWidth` becomes an attribute of the lines.
pub fn read_line_width(tree: &mut Tree) {
    let path = core("rendertype_lines", Stage::Vertex);
    if tree.mentions(&tree.closure(&path), "LineWidth") {
        tree.edit(&path, |rewrite| declare(rewrite, "in float LineWidth;"));
    }
}

/// 26.1: the interface's lightmap is one texel, so it can no longer be fetched by its levels.
pub fn sample_lightmap(tree: &mut Tree) {
    let fetches = [
        "texelFetch(Sampler2, UV2 / 16, 0)",
        "texelFetch(Sampler2, ivec2(UV2 / 16), 0)",
        "texelFetch(Sampler2, UV2 >> 4, 0)",
    ];
    let ours = ported("minecraft_sample_lightmap");
    let had_ours = tree.has(&ours);
    let mut paths = tree.shaders();
    paths.retain(|path| *path != ours && !tree.is_games_include(path));
    let reads = |tree: &Tree, path: &String| {
        let model = &tree.files[path].model;
        fetches.iter().any(|fetch| !phrase::find(model, fetch).is_empty())
            || (had_ours && model.calls_of("minecraft_sample_lightmap").next().is_some())
    };
    for stage in tree.stages() {
        if tree.closure(&stage).iter().any(|path| paths.contains(path) && reads(tree, path)) {
            tree.import(&stage, "sample_lightmap");
        }
    }
    tree.files.remove(&ours);
    let own = tree.with_own("minecraft_sample_lightmap");
    for path in paths {
        tree.edit(&path, |rewrite| {
            for tokens in fetches.iter().flat_map(|fetch| phrase::find(rewrite.model, fetch)) {
                rewrite.replace(tokens, "sample_lightmap(Sampler2, UV2)");
            }
            if had_ours && !own.contains(&path) {
                rewrite.rename("minecraft_sample_lightmap", "sample_lightmap");
            }
            remove_imports(rewrite, &ours);
        });
    }
}

/// 1.21.6: a vertex stage that places clouds by their attributes would draw none at all.
pub fn drop_cloud_vertices(tree: &mut Tree) {
    let path = core("rendertype_clouds", Stage::Vertex);
    if tree.mentions(&tree.closure(&path), "Position") {
        tree.files.remove(&path);
    }
}
