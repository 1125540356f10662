//! `build --into`: a sky in a pack that has shaders of its own.

use glam::{Mat4, UVec2, Vec2, Vec3, Vec4, vec3};
use image::{Rgba, RgbaImage};
use serde_json::json;
use skywright::game::sky::Scene;
use skywright::game::sky::mesh::Vertex;
use skywright::game::{Release, Stage};
use skywright::glsl::Model;
use skywright::pack::{Manifest, Overlay, Pack, PackKind, Stack, Vanilla, formats_of};
use skywright::render::{Draw, Setup, Uniforms};
use skywright::rewrite::Rewrite;

use super::{declaring, json_of, pack_with};
use crate::oracle::{color, error};
use crate::support::*;

/// The stand-in for one stage of `shader`, with `declarations` and with `ending` in its `main`.
fn edited(release: &'static Release, file: &str, declarations: &str, ending: &str) -> String {
    let stack = Stack::new(&[], &Vanilla::built_in(release));
    let text =
        stack.find(&format!("assets/minecraft/shaders/core/{file}")).unwrap().text().unwrap();
    Rewrite::of(&text.text, |rewrite| {
        let model: &Model = rewrite.model;
        let main = model.functions("main").next().unwrap();
        rewrite.insert_above(main.statement.start, declarations);
        rewrite.insert_above(main.statement.end - 1, ending);
    })
}

/// A pack that turns green all that the sun's and the End's shaders draw, through a varying of its
/// own. Its shaders lie in an overlay, and its macros have names that the sky's code might use.
fn tinting(release: &'static Release) -> Pack {
    let major = release.resource_format.major;
    let has_overlays = release.loader.meta.reads_overlays;
    let overlay = Overlay { directory: "own".into(), formats: formats_of(major, major) };
    let manifest = Manifest {
        kind: PackKind::Resources,
        formats: formats_of(major, major),
        overlays: if has_overlays { vec![overlay] } else { Vec::new() },
    };
    let mut pack = Pack::default();
    pack.insert("pack.mcmeta", manifest.text("The server's"));
    pack.insert("assets/server/texts/rules.txt", "Be kind.");
    let location =
        if release.loader.backends[0].links_by_location() { "layout(location = 2) " } else { "" };
    let macros = "#define PI 3.0\n#define corner 1\n";
    for shader in [release.recipe.bodies.shader, release.recipe.end.shader] {
        for (stage, direction, ending) in [
            (Stage::Vertex, "out", "tint = vec3(0.0, 1.0, 0.0);"),
            (Stage::Fragment, "in", "fragColor.rgb *= tint;"),
        ] {
            let file = format!("{shader}{}", stage.extension());
            let text = edited(
                release,
                &file,
                &format!("{macros}{location}{direction} vec3 tint;"),
                ending,
            );
            let root = if has_overlays { "own/" } else { "" };
            pack.insert(format!("{root}assets/minecraft/shaders/core/{file}"), text);
        }
    }
    pack
}

/// A white button, drawn through the shader that the End's sky shares with the interface.
fn button(pack: &Pack, release: &'static Release) -> RgbaImage {
    let vertices = &[[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, y]| Vertex {
        position: vec3(x * 60.0, y * 30.0, -100.0),
        color: [255; 4],
        uv: Vec2::new(x, y) * 0.5 + 0.5,
        ..Vertex::default()
    });
    let flat = Mat4::from_scale(Vec3::new(0.008, 0.008, -0.005));
    let draw = Draw {
        pipeline: release.recipe.end.pipeline,
        vertices,
        texture: &RgbaImage::from_pixel(2, 2, Rgba([255; 4])),
        uniforms: Uniforms::default().with("ColorModulator", Vec4::ONE).with("ProjMat", flat),
    };
    let renderer = renderer_with(std::slice::from_ref(pack), release, Setup::default());
    renderer.draw_alone(&draw, &Scene::default(), UVec2::splat(16)).unwrap()
}

fn with_sky(folder: &Folder, host: &Pack, options: &str) -> Pack {
    host.write(&folder.path("host.zip")).unwrap();
    folder.run(&format!("build faces --into host.zip -o out.zip {options}")).succeeds();
    Pack::open(&folder.path("out.zip")).unwrap()
}

#[track_caller]
fn assert_shows_the_sky(pack: &Pack, release: &'static Release) {
    let scene = looking(40.0, -20.0, 5000.0);
    assert!(error(&camera(Some(pack), release)(&scene), &scene, color) <= 2.0, "{release}");
}

fn assert_both_show(name: &str) {
    let (folder, release) = (Folder::with_faces(128), release(name));
    let host = tinting(release);
    let pack = with_sky(&folder, &host, "--end faces");
    assert_shows_the_sky(&pack, release);
    let button_with_sky = button(&pack, release);
    assert_eq!(button_with_sky.get_pixel(8, 8).0[..3], [0, 255, 0]);
    assert!(button_with_sky == button(&host, release));
}

#[test]
fn the_sky_and_the_packs_effect_both_show_on_1_20_1() {
    assert_both_show("1.20.1");
}

#[test]
fn the_sky_and_the_packs_effect_both_show_on_1_21_4() {
    assert_both_show("1.21.4");
}

#[test]
fn the_sky_and_the_packs_effect_both_show_on_26_2() {
    assert_both_show("26.2");
}

#[test]
fn the_sky_and_the_packs_effect_both_show_on_26_3() {
    assert_both_show("26.3");
}

#[test]
fn a_pack_may_have_one_stage_alone_with_values_that_nothing_reads() {
    for (name, location) in [("26.2", ""), ("26.3", "layout(location = 1) ")] {
        let (folder, release) = (Folder::with_faces(128), release(name));
        let text = edited(
            release,
            "position_tex.vsh",
            &format!("{location}out vec4 spare;"),
            "spare = vec4(1.0);",
        );
        let major = release.resource_format.major;
        let host = pack_with(declaring(major, major), &[("@shaders/core/position_tex.vsh", &text)]);
        assert_shows_the_sky(&with_sky(&folder, &host, ""), release);
    }
}

#[test]
fn a_program_may_name_a_stage_whose_main_is_imported() {
    let (folder, release) = (Folder::with_faces(128), release("1.21.1"));
    let stack = Stack::new(&[], &Vanilla::built_in(release));
    let text = |file| {
        stack.find(&format!("assets/minecraft/shaders/core/{file}")).unwrap().text().unwrap()
    };
    let mut program: serde_json::Value =
        serde_json::from_str(&text("position_tex.json").text).unwrap();
    program["vertex"] = "shared/any".into();
    let metadata = json!({ "pack": { "description": "", "pack_format": 34 } });
    let files = [
        ("@shaders/core/position_tex.json", &*program.to_string()),
        ("@shaders/core/shared/any.vsh", "#version 150\n#moj_import \"body.glsl\"\n"),
        ("@shaders/core/shared/body.glsl", &text("position_tex.vsh").text),
    ];
    assert_shows_the_sky(&with_sky(&folder, &pack_with(metadata, &files), ""), release);
}

#[test]
fn every_file_is_carried_over_and_a_second_sky_leaves_no_trace_of_the_first() {
    for name in ["1.20.1", "26.3"] {
        let (folder, host) = (Folder::with_faces(8), tinting(release(name)));
        let first = with_sky(
            &folder,
            &host,
            "--end faces --stars hide --moon faces/top.png --description New",
        );
        for path in host.paths().filter(|&path| path != "pack.mcmeta") {
            let kept = [path.to_owned(), format!("skywright-sky/kept/{path}")];
            assert!(
                kept.iter().any(|place| first.read(place).ok() == host.read(path).ok()),
                "{path}"
            );
        }
        let mut declared = json_of(&host, "pack.mcmeta")["pack"].take();
        declared["description"] = "New".into();
        assert_eq!(json_of(&first, "pack.mcmeta")["pack"], declared);
        let report = folder.run("build faces --heading 90 --into out.zip -o again.zip").succeeds();
        assert!(report.contains("replaced the sky in `out.zip`"), "{report}");
        folder.run("build faces --heading 90 --into host.zip -o fresh.zip").succeeds();
        assert!(folder.read("again.zip") == folder.read("fresh.zip"), "{name}");
    }
}

#[test]
fn the_packs_own_atlas_is_joined_and_its_lost_pictures_are_named() {
    let folder = Folder::with_faces(8);
    let source = json!({ "type": "directory", "source": "more", "prefix": "" });
    let atlas = json!({ "sources": [source] }).to_string();
    let mut host = pack_with(declaring(88, 88), &[("@atlases/celestials.json", &atlas)]);
    for picture in ["end_sky", "celestial/sun"] {
        host.insert(
            format!("assets/minecraft/textures/environment/{picture}.png"),
            folder.read("faces/top.png"),
        );
    }
    host.write(&folder.path("host")).unwrap();
    folder.write(
        "skywright.toml",
        "[pack]\ninto = 'host'\n[[layer]]\nimages = 'faces'\n[[end]]\nimages = 'faces'",
    );
    let report = folder.run("build").succeeds();
    assert!(
        report.contains("end_sky.png: replaced by the sky")
            && report.contains("sun.png: not shown"),
        "{report}"
    );
    let pack = Pack::open(&folder.path("host-with-sky.zip")).unwrap();
    let sources = &json_of(&pack, "skywright-26.2/@atlases/celestials.json")["sources"];
    assert_eq!((&sources[0], sources.as_array().unwrap().len()), (&source, 2));
}

#[test]
fn the_sky_is_for_the_releases_that_the_pack_declares_or_that_are_named() {
    let folder = Folder::with_faces(8);
    let has_sky = |pack: &Pack, name| {
        let stack = Stack::new(std::slice::from_ref(pack), &Vanilla::built_in(release(name)));
        !stack.own_files("shaders/core/").is_empty()
    };
    let host = pack_with(declaring(84, 88), &[]);
    let pack = with_sky(&folder, &host, "");
    assert_eq!(
        ["1.21.11", "26.1", "26.2", "26.3"].map(|name| has_sky(&pack, name)),
        [false, true, true, false]
    );
    // Wine cannot replace a file that is open.
    drop(pack);
    let pack = with_sky(&folder, &host, "--game 26.3");
    assert!(has_sky(&pack, "26.3") && !has_sky(&pack, "26.2"));
    assert_eq!(json_of(&pack, "pack.mcmeta")["pack"]["max_format"], 97);
}

#[test]
fn a_sky_at_the_root_for_1_20_1_does_no_harm_to_later_releases() {
    let folder = Folder::with_faces(128);
    let metadata =
        json!({ "pack": { "description": "", "pack_format": 15, "supported_formats": [15, 34] } });
    let pack = with_sky(&folder, &pack_with(metadata, &[]), "--game 1.20.1");
    assert_shows_the_sky(&pack, release("1.21.1"));
}

#[test]
fn a_pack_that_cannot_take_a_sky_is_refused_with_the_cause() {
    let folder = Folder::with_faces(8);
    let write = |name: &str, pack: Pack| pack.write(&folder.path(name)).unwrap();
    write("plain", pack_with(declaring(88, 88), &[]));
    folder.run("build faces --into plain -o plain --force").fails_with("would replace the input");
    folder.run("build faces --into plain -o plain/out.zip").fails_with("would change the input");
    folder.run("build faces --game 26.2 -o sky.zip").succeeds();
    folder.run("build faces --into sky.zip").fails_with("`--into` did not put it there");
    write("old", pack_with(json!({ "pack": { "description": "", "pack_format": 9 } }), &[]));
    folder
        .run("build faces --into old")
        .fails_with("declares no release that a sky can be built for");
    write(
        "broken",
        pack_with(
            declaring(88, 88),
            &[("@shaders/core/gui.fsh", "#version 330\nvoid main() { oops; }")],
        ),
    );
    folder.run("build faces --into broken").fails_with("`broken` has this error even by itself");
}

#[test]
fn a_release_that_refuses_the_pack_anyway_is_only_warned_of() {
    let folder = Folder::with_faces(8);
    let shader = edited(release("26.2"), "position_tex.vsh", "", "");
    let host = pack_with(declaring(88, 97), &[("@shaders/core/position_tex.vsh", &shader)]);
    host.write(&folder.path("host")).unwrap();
    let ran = folder.run("build faces --into host");
    assert!(ran.err.contains("on 26.3: the reload fails"), "{}", ran.err);
    ran.succeeds();
}
