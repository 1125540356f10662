//! What the game's own shaders have come to do, added to the pack's: a tint, the enchantment
//! glint, and the phases of improved transparency.

use std::collections::BTreeSet;

use super::imports::remove_imports;
use super::stage::{When, declare};
use super::tree::{Tree, core, include, stem};
use crate::game::Stage;
use crate::glsl::model::{Kind, Storage};

const PHASES: &str = "#if defined(OIT_ALPHA_ONLY)
executeAlphaOnlyPhase(gl_FragCoord.z, COLOR.a);
#elif defined(OIT_ACCUMULATE)
COLOR = sampleColorForAccumulation(COLOR);
#endif";

/// The name of the fragment stage's output.
fn color_of(tree: &Tree, stage: &str) -> Option<String> {
    let closure = tree.closure(stage);
    let mut globals = closure.iter().flat_map(|path| tree.files[path].model.globals());
    let output =
        globals.find(|global| global.kind == Kind::Variable && global.storage == Storage::Out);
    output.map(|output| output.name.clone())
}

/// The textured interface is tinted by its vertices, once it has moved to `position_tex_color`.
pub fn tint_interface(tree: &mut Tree) {
    let path = core("position_tex_color", Stage::Fragment);
    let Some(color) = color_of(tree, &path) else { return };
    let has_moved =
        tree.files[&path].origins.iter().any(|origin| stem(&origin.name) == "position_tex");
    if has_moved && !tree.declares(&tree.closure(&path), "vertexColor") {
        tree.edit(&path, |rewrite| declare(rewrite, "in vec4 vertexColor;"));
        tree.extend_main(&path, When::Last, &format!("{color} *= vertexColor;"));
    }
}

/// Entities and items draw their own glint from 26.3, and would otherwise show none.
pub fn add_glint(tree: &mut Tree) {
    for name in ["entity", "item"] {
        let [vertex, fragment] = Stage::BOTH.map(|stage| core(name, stage));
        let lacks = |tree: &Tree, path: &str| {
            tree.has(path) && !tree.declares(&tree.closure(path), "texCoordGlint")
        };
        if lacks(tree, &vertex) && tree.declares(&tree.closure(&vertex), "UV0") {
            tree.import(&vertex, "dynamictransforms");
            let ports = "#ifdef GLINT\nout vec2 texCoordGlint;\n#endif\n#ifdef GLINT_SPECIAL\nin vec2 UV3;\n#endif";
            tree.edit(&vertex, |rewrite| declare(rewrite, ports));
            let line = |from| format!("texCoordGlint = (TextureMat * vec4({from}, 0.0, 1.0)).xy;");
            let lines = format!(
                "#if defined(GLINT_SPECIAL)\n{}\n#elif defined(GLINT)\n{}\n#endif",
                line("UV3"),
                line("UV0")
            );
            tree.extend_main(&vertex, When::Last, &lines);
        }
        if lacks(tree, &fragment)
            && let Some(color) = color_of(tree, &fragment)
        {
            tree.import(&fragment, "globals");
            let ports =
                "#ifdef GLINT\nuniform sampler2D GlintSampler;\nin vec2 texCoordGlint;\n#endif";
            tree.edit(&fragment, |rewrite| declare(rewrite, ports));
            let lines = format!(
                "#ifdef GLINT\nvec3 glintShine = GlintAlpha * texture(GlintSampler, texCoordGlint).rgb;\n\
                 {color} = vec4({color}.rgb + glintShine * glintShine, max({color}.a, GlintAlpha));\n#endif"
            );
            tree.extend_main(&fragment, When::Last, &lines);
        }
    }
}

/// Has each fragment stage that improved transparency draws with do its part in every phase.
pub fn add_transparency_phases(tree: &mut Tree) {
    let programs = tree.programs(tree.release).into_iter();
    let in_phases = programs.filter(|program| program.pipeline.defines.has("OIT_ACCUMULATE"));
    let stages: BTreeSet<String> = in_phases.map(|program| program.paths[1].clone()).collect();
    let mut guarded = BTreeSet::new();
    for stage in stages {
        let closure = tree.closure(&stage);
        let Some(color) = color_of(tree, &stage) else { continue };
        if tree.mentions(&closure, "executeAlphaOnlyPhase") {
            continue;
        }
        tree.import(&stage, "oit");
        // One phase declares an output of its own, which may have the same name.
        let stand_in = format!("#else\nvec4 phaseColor;\n#define {color} phaseColor\n#endif");
        for path in closure.into_iter().filter(|path| guarded.insert(path.clone())) {
            tree.edit(&path, |rewrite| {
                let globals = rewrite.model.globals();
                for output in
                    globals.filter(|global| global.name == color && global.storage == Storage::Out)
                {
                    rewrite.insert_above(output.statement.start, "#ifndef OIT_ALPHA_ONLY");
                    rewrite.insert_below(output.statement.clone(), &stand_in);
                }
            });
        }
        tree.extend_main(&stage, When::Last, &PHASES.replace("COLOR", &color));
    }
}

/// Before 26.3 no pipeline defines `OIT`, so all that is left of the phases is the import.
pub fn remove_transparency_phases(tree: &mut Tree) {
    let phases = tree.previous.includes().filter(|include| include.name.starts_with("oit"));
    for path in phases.map(|phase| include(&phase.name)) {
        tree.files.remove(&path);
        tree.edit_all(|rewrite| remove_imports(rewrite, &path));
    }
}
