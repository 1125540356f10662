//! Shaders that load, and then draw what their author did not mean.

use super::pair::Link;
use crate::Rule;
use crate::check::Effect;
use crate::diagnostic::SourceFile;
use crate::glsl::{Model, Variable};

/// A phase of improved transparency, and the game's functions that do what it asks
/// (`OitPipelineSet`, `include/oit.glsl`).
struct Phase {
    define: &'static str,
    functions: [&'static str; 3],
}

const PHASES: [Phase; 2] = [
    Phase {
        define: "OIT_ALPHA_ONLY",
        functions: ["executeAlphaOnlyPhase", "calculateDepthBounds", "addTransmittance"],
    },
    Phase {
        define: "OIT_ACCUMULATE",
        functions: ["sampleColorForAccumulation", "sampleTransmittance", "sampleAbsorbance"],
    },
];

/// The pipelines that draw from buffers of their own, and not through `StagedVertexBuffer`, have
/// one of these in their name.
const OWN_BUFFERS: [&str; 9] = [
    "celestial",
    "panorama",
    "sky",
    "stars",
    "sunrise",
    "terrain",
    "weather",
    "wireframe",
    "world_border",
];

const GRAYSCALE: &str = "IS_GRAYSCALE";

pub fn check(link: &mut Link) {
    check_outputs(link);
    // A pass that covers the screen has no attributes, and no part in what follows.
    if !link.program.pipeline.attributes.is_empty() {
        check_corners(link);
        check_grayscale(link);
    }
    check_transparency(link);
}

/// The game attaches one picture, at location 0. Seen in the game: of two outputs with no location,
/// Mesa's OpenGL shows the first that is declared, and Vulkan the first that is written.
fn check_outputs(link: &mut Link) {
    let outputs = &link.fragment.interface.outputs;
    let (Some(first_used), Some(last)) =
        (outputs.first(), outputs.iter().max_by_key(|output| output.line))
    else {
        return;
    };
    let at_zero = outputs.iter().find(|output| output.location == Some(0));
    let is_placed = |output: &Variable| output.location.is_some();
    let (message, blamed) = if link.backend.renumbers_locations() {
        let meant = at_zero.or(outputs.iter().min_by_key(|output| output.line));
        if meant.is_none_or(|meant| meant.line == first_used.line) {
            return;
        }
        (several(outputs), last)
    } else if at_zero.is_some() || (outputs.len() == 1 && !is_placed(last)) {
        return;
    } else if outputs.iter().all(is_placed) {
        ("no output has location 0, which is the only one that is shown".into(), first_used)
    } else {
        (several(outputs), last)
    };
    let warning = Rule::FragmentOutputs.warning(message).hint(
        "keep one `out vec4`, at location 0 if it has any, and make the others plain variables",
    );
    link.add(link.fragment.unit.blame(warning, blamed.line), Effect::DrawsWrongly);
}

fn several(outputs: &[Variable]) -> String {
    format!(
        "this shader has {} outputs, and which of them is shown differs between players",
        outputs.len()
    )
}

/// A draw starts wherever the one before it ended, in a buffer that holds many vertex formats
/// (`StagedVertexBuffer.upload`).
fn check_corners(link: &mut Link) {
    let Some(line) = link.vertex.interface.corner_from_index else { return };
    let has_own_buffer = |name: &String| OWN_BUFFERS.iter().any(|part| name.contains(part));
    let names = &link.program.pipeline.names;
    if link.release.loader.shares_vertex_buffers && !names.iter().all(has_own_buffer) {
        let warning = Rule::VertexId
            .warning("the vertex's number no longer tells which corner of a quad it is")
            .note("from 26.2 a draw's first vertex need not be a multiple of 4")
            .hint("tell the corner from `UV0`, or from a marker in the texture at `UV0`")
            .hint("where `GL_ARB_shader_draw_parameters` is defined, subtract `gl_BaseVertexARB` first");
        link.add(link.vertex.unit.blame(warning, line), Effect::DrawsWrongly);
    }
}

/// A font with no colours is stored in the red channel alone, so its alpha is always 1
/// (`RenderPipelines.TEXT_GRAYSCALE`, `core/text.fsh`).
fn check_grayscale(link: &mut Link) {
    if !link.program.pipeline.defines.has(GRAYSCALE) {
        return;
    }
    let asks = |file: &SourceFile| {
        file.text.contains(GRAYSCALE)
            && Model::new(&*file.text).mentions(GRAYSCALE).next().is_some()
    };
    let fragment = link.fragment;
    let own_vertex_files = link.vertex.unit.files().filter(|file| !file.is_vanilla);
    let font = fragment.interface.uniforms.iter().find(|uniform| uniform.name == "Sampler0");
    if let Some(line) = font.and_then(|font| font.first_use)
        && !fragment.unit.file().is_vanilla
        && !fragment.unit.files().chain(own_vertex_files).any(|file| asks(file))
    {
        let warning = Rule::Grayscale
            .warning(format!(
                "this shader ignores `{GRAYSCALE}`, so TrueType fonts show as solid squares"
            ))
            .hint(format!(
                "under `#ifdef {GRAYSCALE}`, read the font as `texture(Sampler0, ...).rrrr`"
            ));
        link.add(fragment.unit.blame(warning, line), Effect::DrawsWrongly);
    }
}

fn check_transparency(link: &mut Link) {
    let (pipeline, fragment) = (&link.program.pipeline, link.fragment);
    let Some(phase) = PHASES.iter().find(|phase| pipeline.defines.has(phase.define)) else {
        return;
    };
    let takes_part =
        phase.functions.iter().any(|name| fragment.interface.own_calls.contains(*name));
    // The shaders that put the phases together are named for them.
    let is_own_step = pipeline.fragment.contains("oit_");
    let color = fragment.interface.outputs.iter().find(|output| output.is_written);
    if let Some(line) = color.and_then(|color| color.first_use)
        && !takes_part
        && !is_own_step
        && !fragment.unit.file().is_vanilla
    {
        let warning = Rule::TransparencyPhase
            .warning("this shader writes its colour into the targets of improved transparency")
            .note("players who turn that setting on get wrong colours wherever this is translucent")
            .hint(
                "include `minecraft:oit.glsl`. Under `OIT_ALPHA_ONLY`, declare no output and call \
                 `executeAlphaOnlyPhase(gl_FragCoord.z, color.a)`. Under `OIT_ACCUMULATE`, write \
                 `sampleColorForAccumulation(color)`",
            );
        link.add(fragment.unit.blame(warning, line), Effect::DrawsWrongly);
    }
}
