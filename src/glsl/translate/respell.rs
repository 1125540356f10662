//! Respells a shader that suits the game so that it also suits Vulkan and naga.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::loose::{self, Loose};
use super::spelling::Words;
use crate::glsl::Model;

/// The width of the texture that stands for a texel buffer, which wgpu does not have.
pub const BUFFER_WIDTH: u32 = 256;

/// Built-in functions that naga cannot carry to every device, each with our own in its place.
const REPLACED: [(&str, &str); 3] = [
    ("inverse", include_str!("inverse.glsl")),
    ("modf", include_str!("modf.glsl")),
    ("outerProduct", include_str!("outer_product.glsl")),
];

/// Names that Vulkan has taken for types, and that OpenGL leaves free for a shader's own use.
const VULKANS_WORDS: [&str; 7] = [
    "sampler",
    "samplerShadow",
    "texture1D",
    "texture2D",
    "texture3D",
    "textureBuffer",
    "textureCube",
];

/// The text for the compiler. `loose` lists the loose uniforms of both stages.
pub fn respell(model: &Model, loose: &[Loose]) -> String {
    let mut words =
        Words(model.words(model.tokens()).map(|word| for_vulkan(model, word)).collect());
    let mut prelude = BTreeSet::new();
    let is_built_in = |token| model.reference_at(token).is_none_or(|name| name.target.is_none());
    for call in model.calls.iter().filter(|call| is_built_in(call.token)) {
        let name = model.word(call.token);
        if let Some((_, ours)) = REPLACED.iter().find(|(replaced, _)| *replaced == name) {
            words.prepend(call.token, "skywright_");
            prelude.insert(ours.lines().filter(|line| !line.starts_with("//")).collect::<String>());
        }
        // naga drops the offset of a fetch in silence.
        if let ("texelFetchOffset", [_, place, level, offset]) = (name, &call.arguments[..]) {
            let moved: Vec<String> = offset.clone().map(|token| words.take(token)).collect();
            words.replace(call.token, "texelFetch");
            words.append(place.start - 1, " (");
            words.prepend(place.end, &format!(") + ({})", moved.join(" ")));
            words.take(level.end);
        }
        if let ("texelFetch", [_, index]) = (name, &call.arguments[..]) {
            words.append(index.start - 1, " skywright_texel(");
            words.prepend(index.end, "), 0");
            prelude.insert(format!(
                "ivec2 skywright_texel(int at) {{ return ivec2(at % {0}, at / {0}); }}",
                BUFFER_WIDTH
            ));
        }
    }
    read_subpasses_as_textures(model, &mut words);
    prelude.extend(loose::feed(model, loose, &mut words));

    let first_code = model.first_code();
    let mut text = String::with_capacity(model.text().len());
    for (token, word) in words.0.iter().enumerate() {
        text += model.gap_before(token);
        if token == first_code {
            text.extend(prelude.iter().map(String::as_str));
        }
        text += word;
    }
    text
}

/// From 26.4 the transparency phases read one another as subpass inputs, which wgpu does not have.
fn read_subpasses_as_textures(model: &Model, words: &mut Words) {
    for input in model.globals().filter(|global| global.ty == "subpassInput") {
        let layout = input.qualifiers.clone().filter(|&token| model.word(token) != "uniform");
        layout.for_each(|token| words.replace(token, ""));
    }
    for call in model.calls_of("subpassLoad") {
        words.replace(call.token, "texelFetch");
        words.prepend(call.tokens.end - 1, ", ivec2(gl_FragCoord.xy), 0");
    }
}

fn for_vulkan<'a>(model: &Model, word: &'a str) -> Cow<'a, str> {
    let is_declared = || model.declarations.iter().any(|declaration| declaration.name == word);
    if VULKANS_WORDS.contains(&word) && is_declared() {
        return format!("skywright_{word}").into();
    }
    Cow::Borrowed(match word {
        "gl_VertexID" => "gl_VertexIndex",
        "gl_InstanceID" => "gl_InstanceIndex",
        "texture2D" => "texture",
        "texture2DLod" => "textureLod",
        "samplerBuffer" | "subpassInput" => "sampler2D",
        "isamplerBuffer" => "isampler2D",
        "usamplerBuffer" => "usampler2D",
        other => other,
    })
}
