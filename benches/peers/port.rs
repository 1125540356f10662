//! Porting a small and a large pack through every later release. No other tool does that, so each
//! is set beside the check of its result, which a port includes.

use std::fmt::Write;
use std::path::Path;

use skywright::game::Release;
use skywright::pack::Pack;

use crate::timing::row;

const VERTEX: &str = include_str!("../../tests/suite/port/old.vsh");
const FRAGMENT: &str = include_str!("../../tests/suite/port/old.fsh");

/// How many functions the large pack's include has. Packs of text effects have about as many.
const EFFECTS: usize = 100;

pub fn run(folder: &Path) {
    let packs = [
        ("one pair of shaders, from 1.21 to the newest", small_pack()),
        ("every pair with light, and a long include", large_pack()),
    ];
    for (name, pack) in packs {
        pack.write(&folder.join("old.zip")).unwrap();
        let ours = row(folder, name, "$SKYWRIGHT port --no-jar old.zip -o out.zip", None);
        std::fs::rename(folder.join("out.zip"), folder.join("ported.zip")).unwrap();
        row(folder, "checking that result", "$SKYWRIGHT check --no-jar ported.zip", Some(ours));
    }
}

fn small_pack() -> Pack {
    let mut pack = Pack::default();
    pack.insert("pack.mcmeta", r#"{"pack": {"description": "", "pack_format": 34}}"#);
    add_program(&mut pack, "rendertype_text", FRAGMENT);
    pack
}

/// Replaces each program of 1.21 that reads the lightmap, a texture and the fog.
fn large_pack() -> Pack {
    let mut effects = String::new();
    let mut all = String::from("vec4 effects(vec4 ink) {\n");
    for index in 0..EFFECTS {
        let body = format!("    float wave = sin(ink.r * {index}.0);\n    return ink * wave;");
        writeln!(effects, "vec4 effect{index}(vec4 ink) {{\n{body}\n}}\n").unwrap();
        writeln!(all, "    if (ink.a == {index}.0 / 255.0) return effect{index}(ink);").unwrap();
    }
    let fragment = FRAGMENT
        .replace("void main", "#moj_import <effects.glsl>\n\nvoid main")
        .replace("ink.g *= 0.5", "ink = effects(ink)");

    let mut pack = small_pack();
    pack.insert(
        "assets/minecraft/shaders/include/effects.glsl",
        format!("{effects}{all}    return ink;\n}}\n"),
    );
    for pipeline in Release::named("1.21").unwrap().pipelines() {
        let has_inputs = ["Color", "UV0", "UV2"].iter().all(|name| pipeline.attributes.has(name));
        let has_uniforms =
            ["Sampler2", "FogColor", "FogShape"].iter().all(|name| pipeline.uniforms.has(name));
        if has_inputs && has_uniforms {
            add_program(&mut pack, pipeline.vertex.trim_start_matches("core/"), &fragment);
        }
    }
    pack
}

fn add_program(pack: &mut Pack, name: &str, fragment: &str) {
    pack.insert(format!("assets/minecraft/shaders/core/{name}.vsh"), VERTEX);
    pack.insert(format!("assets/minecraft/shaders/core/{name}.fsh"), fragment);
}
