//! The sky beside other packs, and on clients that it was not made for.

use image::{Rgba, RgbaImage};
use skywright::check::{Options, check};
use skywright::game::Release;
use skywright::glsl::Model;
use skywright::pack::{Manifest, Pack, PackKind, Stack, Vanilla, formats_of};

use super::{build, each_era, plain};
use crate::oracle::{color, error};
use crate::support::*;

fn with_everything() -> Pack {
    let layers = "[[layer]]\nimages = 'faces'\nopacity = 0.5\n[[end]]\nimages = 'faces'";
    build(&Folder::with_faces(8), layers)
}

/// A pack for `release` that holds the game's file at `path`, with `addition` after it.
fn copy_of(release: &'static Release, path: &str, addition: &str) -> Pack {
    let path = format!("assets/minecraft/shaders/{path}");
    let original =
        Stack::new(&[], &Vanilla::built_in(release)).find(&path).unwrap().text().unwrap();
    let format = release.resource_format.major;
    let formats = formats_of(format, format);
    let manifest = Manifest { kind: PackKind::Resources, formats, overlays: Vec::new() };
    let mut pack = Pack::default();
    pack.insert("pack.mcmeta", manifest.text(""));
    pack.insert(path, format!("{}\n{addition}\n", original.text));
    pack
}

#[track_caller]
fn assert_loads(packs: &[Pack], release: &'static Release) {
    let report = check(packs, &Options { releases: release.into(), ..Options::default() });
    let findings: Vec<_> =
        report.findings.iter().map(|found| found.explained().to_string()).collect();
    assert!(report.passes(), "{release}: {}", findings.join("\n"));
}

#[test]
fn a_pack_above_may_replace_one_stage_and_keep_the_games_varyings() {
    let sky = with_everything();
    for release in each_era() {
        let recipe = release.recipe;
        let mut files = [recipe.disc, recipe.bodies, recipe.end]
            .map(|draw| format!("{}.fsh", draw.shader))
            .to_vec();
        files.extend((recipe.disc.shader == "sky").then(|| "sky.vsh".to_owned()));
        for file in files {
            assert_loads(&[sky.clone(), copy_of(release, &format!("core/{file}"), "")], release);
        }
    }
}

#[test]
fn check_tells_of_a_pack_above_that_replaces_only_the_suns_vertex_stage() {
    let release = release("26.1");
    let packs = [with_everything(), copy_of(release, "core/position_tex.vsh", "")];
    assert!(
        !check(
            &packs,
            &Options { releases: [release].into_iter().collect(), ..Options::default() }
        )
        .passes()
    );
}

#[test]
fn names_in_another_packs_include_do_not_clash_with_the_skys() {
    let names = "#define PI 3.14\nconst vec3 UP = vec3(0.0);\nconst float DAY = 1.0;
        struct Layer { int ADD; };\nfloat turn(float ease) { return ease; }";
    let sky = with_everything();
    for release in ["1.21.11", "26.3"].map(release) {
        assert_loads(&[copy_of(release, "include/projection.glsl", names), sky.clone()], release);
    }
}

#[test]
fn every_name_of_the_skys_own_has_its_prefix() {
    let pack = with_everything();
    let includes =
        pack.paths().filter(|path| path.contains("/skywright/") && path.ends_with(".glsl"));
    let mut count = 0;
    for path in includes {
        let model = Model::new(String::from_utf8(pack.read(path).unwrap().to_vec()).unwrap());
        for name in model.globals().map(|declaration| &declaration.name) {
            assert!(
                ["sw_", "SW_", "Sw"].iter().any(|prefix| name.starts_with(prefix)),
                "{name} in {path}"
            );
            count += 1;
        }
    }
    assert!(count > 100);
}

#[test]
fn nothing_at_the_root_changes_the_game_and_each_sheet_is_stored_once() {
    let pack = with_everything();
    let at_root: Vec<_> =
        pack.paths().filter(|path| path.starts_with("assets/minecraft/")).collect();
    assert_eq!(at_root, ["assets/minecraft/shaders/include/skybox_config.glsl"]);
    assert_eq!(
        pack.paths().filter(|path| path.contains("/textures/") && path.ends_with(".png")).count(),
        2
    );
}

#[test]
fn a_client_outside_the_packs_range_keeps_its_own_sky() {
    let pack = Folder::with_faces(8).build_for("26.1", "[[layer]]\nimages = 'faces'").pack;
    let scene = looking(80.0, -50.0, 8000.0);
    for release in ["1.21.11", "26.3"].map(release) {
        assert!(camera(Some(&pack), release)(&scene) == camera(None, release)(&scene), "{release}");
    }
}

#[test]
fn another_packs_sun_cannot_displace_the_sheet_in_an_atlas() {
    let (folder, mut other) = (Folder::empty(), pack_of(&[]));
    RgbaImage::from_pixel(8, 8, Rgba([0, 200, 0, 255])).save(folder.path("sun.png")).unwrap();
    other.insert("assets/minecraft/textures/environment/celestial/sun.png", folder.read("sun.png"));
    let renderer = renderer_with(&[plain(""), other], release("26.3"), Default::default());
    let scene = looking(80.0, -50.0, 8000.0);
    assert!(error(&renderer.image(&scene, None, SIZE).unwrap(), &scene, color) <= 2.0);
}
