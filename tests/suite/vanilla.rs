//! The tables of facts, and the stand-ins that are written from them.

#[path = "../../examples/tables/facts/mod.rs"]
mod facts;
mod jars;

use std::collections::BTreeSet;

use serde::Serialize;
use skywright::check::{Checker, Options, Report};
use skywright::game::Release;
use skywright::game::tables::VanillaShader;
use skywright::pack::{Pack, Stack, Vanilla};

use crate::support::{Folder, release};

/// A pack for `release` alone, with no files yet.
fn empty_pack(release: &Release) -> Pack {
    let format = release.resource_format.major;
    let keys = if release.loader.meta.reads_min_and_max {
        format!(r#""min_format": {format}, "max_format": {format}"#)
    } else {
        format!(r#""pack_format": {format}"#)
    };
    let mut pack = Pack::default();
    pack.insert("pack.mcmeta", format!(r#"{{"pack": {{"description": "", {keys}}}}}"#));
    pack
}

/// The shaders, programs and post effects of `vanilla`, as a pack.
fn as_pack(vanilla: &Vanilla) -> Pack {
    let stack = Stack::new(&[], vanilla);
    let mut pack = empty_pack(vanilla.release);
    for path in stack.list("shaders/").into_iter().chain(stack.list("post_effect/")) {
        let bytes = stack.find(&path).unwrap().bytes().unwrap();
        pack.insert(path, bytes.to_vec());
    }
    pack
}

fn check_over(vanilla: &Vanilla, pack: &Pack, checker: &mut Checker) -> Report {
    let options = Options {
        releases: vanilla.release.into(),
        vanilla: vec![vanilla.clone()],
        ..Options::default()
    };
    checker.check(std::slice::from_ref(pack), &options)
}

fn describe(report: &Report) -> String {
    report.findings.iter().map(|finding| format!("{}\n", finding.explained())).collect()
}

fn rows<T: Serialize>(facts: impl Iterator<Item = T>) -> BTreeSet<String> {
    facts.map(|fact| serde_json::to_string(&fact).unwrap()).collect()
}

/// Each function's result, name and parameters, leaving out the lengths of arrays.
fn signatures(shader: &VanillaShader) -> BTreeSet<Vec<&str>> {
    let functions = shader.functions.iter().map(|function| &function.item);
    let parts = functions.map(|function| {
        let types = function.parameters.iter().filter_map(|ty| ty.split('[').next());
        [function.result.as_str(), &function.name].into_iter().chain(types).collect()
    });
    parts.collect()
}

#[test]
fn every_releases_stand_ins_load_as_a_pack() {
    let mut checker = Checker::default();
    let mut faults = String::new();
    for release in Release::all() {
        let vanilla = Vanilla::built_in(release);
        let report = check_over(&vanilla, &as_pack(&vanilla), &mut checker);
        if !report.passes() {
            faults += &format!("{release}: {}", describe(&report));
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn reading_the_stand_ins_gives_back_the_facts_that_they_were_written_from() {
    let interface = |shader: &VanillaShader| {
        let VanillaShader { version, guard, imports, inputs, outputs, uniforms, blocks, .. } =
            shader;
        format!("{version:?} {guard:?} {imports:?} {inputs:?} {outputs:?} {uniforms:?} {blocks:?}")
    };
    for release in Release::all() {
        let read = facts::read(&as_pack(&Vanilla::built_in(release)), release).unwrap();
        assert_eq!(read["programs"], rows(release.programs()), "{release}");
        assert_eq!(read["effects"], rows(release.effects()), "{release}");
        assert_eq!(read["shaders"].len(), release.shaders().count(), "{release}");
        for row in &read["shaders"] {
            let ours: VanillaShader = serde_json::from_str(row).unwrap();
            let games = release.shader(&ours.file).unwrap();
            assert_eq!(interface(&ours), interface(games), "{release} {}", ours.file);
            let (offered, wanted) = (signatures(&ours), signatures(games));
            assert_eq!(wanted.difference(&offered).next(), None, "{release} {}", ours.file);
        }
    }
}

#[test]
fn a_stand_in_reads_a_varying_only_where_the_games_shader_does() {
    // 1.21.11's fragment shader declares `lightMapColor` always, and reads it unless `EMISSIVE`.
    let vanilla = Vanilla::built_in(release("1.21.11"));
    let passes_if_written = |condition: &str| {
        let mut pack = empty_pack(vanilla.release);
        let text = format!(
            "#version 330
            out float sphericalVertexDistance, cylindricalVertexDistance;
            out vec4 vertexColor, vertexPerFaceColorBack, vertexPerFaceColorFront, overlayColor;
            out vec2 texCoord0;
            #if {condition}
            out vec4 lightMapColor;
            #endif
            void main() {{
                sphericalVertexDistance = cylindricalVertexDistance = 0.0;
                vertexColor = vertexPerFaceColorBack = vertexPerFaceColorFront = vec4(1.0);
                gl_Position = overlayColor = vec4(1.0);
                texCoord0 = vec2(0.0);
            #if {condition}
                lightMapColor = vec4(1.0);
            #endif
            }}"
        );
        pack.insert("assets/minecraft/shaders/core/entity.vsh", text);
        check_over(&vanilla, &pack, &mut Checker::default()).passes()
    };
    assert!(passes_if_written("!defined(EMISSIVE)"));
    assert!(!passes_if_written("defined(EMISSIVE)"));
}

#[test]
fn an_include_has_the_guard_that_the_game_gives_it() {
    let guard = |file| release("26.3").shader(file).unwrap().guard.join(" ");
    assert_eq!(guard("include/dynamictransforms.glsl"), "MINECRAFT_DYNAMIC_TRANSFORMS_GLSL");
    assert_eq!(guard("include/chunksection.glsl"), "MINECRAFT_CHUNKSECTION_GLSL");
    assert_eq!(
        guard("include/terrainglobals.glsl"),
        "MINECRAFT_TERRAINGLOBLAS_GLSL MINECRAFT_TERRAINGLOBALS_GLSL"
    );
}

#[test]
fn a_jar_of_any_era_is_known_by_its_version_file() {
    let folder = Folder::empty();
    let open = |id: &str, formats: &str| {
        folder.write("assets/minecraft/shaders/core/sky.vsh", "");
        folder.write("version.json", format!(r#"{{"id": "{id}", "pack_version": {formats}}}"#));
        Vanilla::open(&folder.path(""), None)
    };
    let old = open("1.20.1", r#"{"resource": 15, "data": 15}"#).unwrap();
    assert_eq!(old.release, release("1.20"));
    assert_eq!(old.stated_formats(), Some([old.release.resource_format, old.release.data_format]));
    let new = open("26.3", r#"{"resource_major": 97, "resource_minor": 1, "data_major": 121}"#);
    assert_eq!(new.unwrap().stated_formats().unwrap()[0], release("26.3").resource_format);
    assert_eq!(open("1.18 Pre-release 1", "{}").unwrap().release, release("1.18"));
    assert_eq!(open("1.21.11-rc1", "{}").unwrap().release, release("1.21.11"));

    let snapshot = open("24w14a", r#"{"resource": 31, "data": 38}"#).unwrap_err().to_string();
    assert!(snapshot.contains("between 1.20.4 (format 22) and 1.20.5"), "{snapshot}");
    let ancient = open("1.16.5", "6").unwrap_err().to_string();
    assert!(ancient.contains("older than 1.17"), "{ancient}");
}
