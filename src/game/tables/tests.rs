//! A typo in a table fails one of these.

use std::collections::BTreeSet;

use super::*;
use crate::game::{Numeric, Releases, Stage, attribute_type};

/// The stage files that `vertex` and `fragment` name.
fn stages(release: &Release, vertex: &str, fragment: &str) -> [&'static VanillaShader; 2] {
    [(vertex, Stage::Vertex), (fragment, Stage::Fragment)].map(|(name, stage)| {
        let file = format!("{name}{}", stage.extension());
        release.shader(&file).unwrap_or_else(|| panic!("{release} has no {file}"))
    })
}

/// Whether any shader of any release declares `name` as a uniform, a sampler or a block.
fn is_declared_somewhere(name: &str) -> bool {
    static NAMES: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
        let mut names = BTreeSet::new();
        for shader in Release::all().flat_map(Release::shaders) {
            names.extend(shader.uniforms.iter().map(|uniform| uniform.item.name.as_str()));
            names.extend(shader.blocks.iter().map(|block| block.name.as_str()));
        }
        names
    });
    NAMES.contains(name)
}

#[test]
fn each_release_has_the_games_count_of_pipelines() {
    // Up to 1.21.1 the game has one more, `blit_screen`, which is out of any pack's reach.
    let counts = [
        ("1.17", 54),
        ("1.20.1", 59),
        ("1.20.4", 59),
        ("1.20.6", 58),
        ("1.21.1", 55),
        ("1.21.4", 56),
        ("1.21.5", 85),
        ("1.21.8", 83),
        ("1.21.10", 85),
        ("1.21.11", 87),
        ("26.1", 87),
        ("26.2", 87),
        ("26.3", 195),
    ];
    for (name, count) in counts {
        let pipelines = Release::named(name).unwrap().pipelines();
        assert_eq!(pipelines.flat_map(|pipeline| &*pipeline.names).count(), count, "{name}");
    }
}

#[test]
fn nothing_is_in_a_release_twice() {
    for release in Release::all() {
        let lists: [Vec<&String>; 6] = [
            release.pipelines().flat_map(|pipeline| &*pipeline.names).collect(),
            release.shaders().map(|shader| &shader.file).collect(),
            release.programs().map(|program| &program.file).collect(),
            release.effects().map(|effect| &effect.name).collect(),
            release.blocks().map(|block| &block.name).collect(),
            release.loose_uniforms().map(|uniform| &uniform.name).collect(),
        ];
        for list in lists {
            let mut seen = BTreeSet::new();
            let repeated = list.iter().find(|name| !seen.insert(*name));
            assert_eq!(repeated, None, "{release}");
        }
    }
}

#[test]
fn a_pipeline_names_only_what_shaders_know() {
    // The game defines these, and none of its shaders tests them where they are declared or used.
    let untested = ["ALPHA_CUTOUT", "IS_GRAYSCALE", "OIT_ADDITIVE", "OIT_WAVELET_RANK"];
    let counts = ["PORTAL_LAYERS", "OIT_NUMBER_OF_DEPTH_BINS"];
    for release in Release::all() {
        let facts = serde_json::to_string(&release.shaders().collect::<Vec<_>>()).unwrap();
        let words: BTreeSet<&str> =
            facts.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
        for pipeline in release.pipelines() {
            let place = format!("{release} {:?}", pipeline.names);
            stages(release, &pipeline.vertex, &pipeline.fragment);
            for name in pipeline.attributes.iter() {
                let is_float = ["LineWidth", "ChunkVisibility"].contains(&name.as_str());
                assert_eq!(attribute_type(name) == "float", is_float, "{place}: {name}");
            }
            for name in pipeline.uniforms.iter() {
                assert!(is_declared_somewhere(name), "{place}: {name}");
            }
            for name in pipeline.defines.iter().filter_map(|define| define.split('=').next()) {
                let is_plain = untested.contains(&name) || counts.contains(&name);
                let is_stride = name.ends_with("_INCREMENT");
                assert!(words.contains(name) || is_plain || is_stride, "{place}: {name}");
            }
        }
    }
}

#[test]
fn from_1_21_6_each_pipeline_has_one_state() {
    for release in "1.21.6..".parse::<Releases>().unwrap().iter() {
        let mut pipelines: Vec<_> = release.pipelines().flat_map(|known| &*known.names).collect();
        let mut states: Vec<_> = STATES.of(release).flat_map(|state| &*state.names).collect();
        pipelines.sort();
        states.sort();
        assert_eq!(pipelines, states, "{release}");
        assert_eq!(release.state("glint").unwrap().depth, DepthTest::Equal);
    }
}

#[test]
fn every_vertex_format_belongs_to_a_program() {
    for release in Release::all() {
        for name in FORMATS.of(release).flat_map(|format| &*format.names) {
            assert!(release.pipeline(name).is_some(), "{release} {name}");
        }
    }
}

#[test]
fn programs_effects_and_imports_name_files_that_the_release_has() {
    for release in Release::all() {
        for program in release.programs().filter(|program| !program.file.ends_with("_normal")) {
            stages(release, &program.vertex, &program.fragment);
        }
        for pass in release.effects().flat_map(|effect| &effect.passes) {
            match &pass.shaders[..] {
                [vertex, fragment] => _ = stages(release, vertex, fragment),
                names => assert!(release.programs().any(|known| known.file == names[0])),
            }
        }
        for import in release.shaders().flat_map(|shader| &shader.imports) {
            assert!(release.includes().any(|include| include.name == import.item), "{import}");
        }
    }
}

#[test]
fn the_names_read_from_the_games_classes_agree_with_its_files() {
    for release in Release::all() {
        for row in SUCCESSORS.of(release) {
            let file = format!("core/{}.vsh", row.successor);
            assert!(release.shader(&file).is_some(), "{release} {file}");
            for name in row.retired.iter() {
                let file = format!("core/{name}.vsh");
                assert!(Release::all().any(|old| old.shader(&file).is_some()), "{file}");
            }
        }
        for name in EFFECT_TARGETS.of(release).flat_map(|row| &*row.names) {
            assert!(name == "*" || release.effects().any(|effect| effect.name == *name), "{name}");
        }
        for uniform in release.loose_uniforms() {
            assert!(is_declared_somewhere(&uniform.name), "{}", uniform.name);
            assert!(Numeric::named(&uniform.ty).is_some(), "{}", uniform.ty);
        }
        let has_celestials = release.atlases().any(|name| name == "celestials");
        assert_eq!(has_celestials, release.loader.textures.has_celestials_atlas, "{release}");
        assert_eq!(release.programs().next().is_some(), release.loader.program_json.is_some());
    }
}

#[test]
fn a_recipe_names_the_pipelines_that_draw_the_sky() {
    for release in Release::all() {
        for draw in release.recipe.draws() {
            let pipeline = release.pipeline(draw.pipeline).expect(draw.pipeline);
            let shader = format!("core/{}", draw.shader);
            assert_eq!([&pipeline.vertex, &pipeline.fragment], [&shader; 2], "{release}");
        }
    }
}

#[test]
fn a_row_with_an_unknown_key_or_a_malformed_fact_is_refused() {
    assert!(serde_json::from_str::<Pipeline>(r#"{"names":"sky"}"#).is_ok());
    assert!(serde_json::from_str::<Pipeline>(r#"{"name":"sky"}"#).is_err());
    for json in [r#"{"inputs":["vec2 uv on 1"]}"#, r#"{"blocks":["Fog: vex4 FogColor"]}"#] {
        assert!(serde_json::from_str::<VanillaShader>(json).is_err(), "{json}");
    }
    assert!(rows("1.21.40 {}").all(|row| row.is_err()));
}
