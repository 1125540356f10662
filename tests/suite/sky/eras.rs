//! What is particular to the releases before 1.21.11, and to a pack that serves them all.

use glam::DVec3;
use image::{Rgba, RgbaImage};
use skywright::game::sky::{Dimension, JavaRandom, Scene};
use skywright::pack::Pack;
use skywright::project;

use super::{build, each_era, plain};
use crate::oracle::{color, error, sun_angle_in};
use crate::support::*;

const FACES: &str = "[[layer]]\nimages = 'faces'\n";
const BARE: &str = "[sky]\nmoon = 'hide'\nstars = 'hide'\ndaylight = 'ignore'\n";

fn limits(games: &str, toml: &str) -> Vec<String> {
    Folder::with_faces(8).build_for(games, toml).limits
}

#[test]
fn where_the_cameras_turn_is_known_no_pose_is_blind() {
    let (pack, mut random) = (plain(""), JavaRandom::new(5));
    for release in ["1.20.2", "1.21.3", "1.21.4", "1.21.5", "1.21.8"].map(release) {
        let draw = camera(Some(&pack), release);
        for _ in 0..10 {
            let time = f64::from(random.float()) * 24_000.0;
            let [yaw, pitch] = [360.0, 90.0].map(|most| (2.0 * random.float() - 1.0) * most);
            for (yaw, pitch) in [(90.0, pitch), (-90.0, pitch), (yaw, 90.0), (90.0, -90.0)] {
                let scene = looking(yaw, pitch, time);
                assert!(error(&draw(&scene), &scene, color) <= 2.0, "{release} at {scene:?}");
            }
        }
    }
}

#[test]
fn layers_fade_and_turn_by_each_eras_own_sun() {
    let folder = Folder::with_faces(128);
    folder.flat("black.png", [0, 0, 0, 255]);
    let fade = "fade = { in = [12000, 14000], out = [20000, 20000] }";
    let turning = format!("{BARE}[[layer]]\nimages = 'black.png'\n{FACES}rotation = 'sun'\n{fade}");
    let pack = build(&folder, &turning);
    for release in each_era() {
        let draw = camera(Some(&pack), release);
        for (time, weight) in [(6000.0, 0.0), (12_500.0, 0.25), (19_999.0, 1.0), (20_000.0, 0.0)] {
            let scene = looking(140.0, -30.0, time);
            let back = glam::DQuat::from_rotation_z(-sun_angle_in(release.name, time));
            let error = error(&draw(&scene), &scene, |ray| color(back * ray) * weight);
            assert!(error <= 2.0, "{error} at {time} in {release}");
        }
    }
}

#[test]
fn the_end_is_right_in_square_poses_and_beside_an_overworld_sky() {
    let folder = Folder::with_faces(128);
    folder.flat("red.png", [255, 0, 0, 255]);
    let pack =
        build(&folder, &format!("{BARE}[[layer]]\nimages = 'red.png'\n[[end]]\nimages = 'faces'"));
    for release in each_era() {
        let draw = camera(Some(&pack), release);
        for (yaw, pitch) in [(0.0, 0.0), (90.0, 60.0), (180.0, -60.0), (-90.0, 90.0), (33.0, -90.0)]
        {
            let scene = Scene { dimension: Dimension::End, ..looking(yaw, pitch, 6000.0) };
            assert!(error(&draw(&scene), &scene, color) <= 2.0, "{release} at {yaw}, {pitch}");
        }
        let scene = looking(20.0, 10.0, 6000.0);
        assert_eq!(error(&draw(&scene), &scene, |_| DVec3::X), 0.0, "{release}");
    }
}

#[test]
fn settings_that_are_edited_by_hand_work_in_every_era() {
    const CONFIG: &str = "assets/minecraft/shaders/include/skybox_config.glsl";
    let mut pack = plain("");
    let config = String::from_utf8(pack.read(CONFIG).unwrap().to_vec()).unwrap();
    pack.insert(CONFIG, config.replace("SKY_HEADING 0.0", "SKY_HEADING 90.0"));
    let scene = looking(25.0, -15.0, 15_000.0);
    for release in each_era() {
        let turned = |ray: DVec3| color(DVec3::new(ray.z, ray.y, -ray.x));
        assert!(error(&camera(Some(&pack), release)(&scene), &scene, turned) <= 2.0, "{release}");
    }
}

#[test]
fn a_release_with_no_overlays_joins_when_named_and_spoils_no_other() {
    let toml = format!("{BARE}{FACES}[[end]]\nimages = 'faces'");
    let built = Folder::with_faces(128).build_for("1.20.1..", &toml);
    assert!(built.warnings.is_empty(), "{:?}", built.warnings);
    let scene = looking(33.0, -20.0, 12_800.0);
    for release in each_era().chain([release("1.20.1")]) {
        let draw = camera(Some(&built.pack), release);
        for scene in [scene, Scene { dimension: Dimension::End, ..scene }] {
            assert!(error(&draw(&scene), &scene, color) <= 2.0, "{release}");
        }
    }
}

#[test]
fn a_release_before_1_20_is_refused() {
    let folder = Folder::with_faces(8);
    folder.write("skywright.toml", format!("{FACES}[pack]\ngames = '1.19.4..26.1'"));
    let opened = project::open(&[folder.path("skywright.toml")]).unwrap();
    let error = opened.project.build(&|_, _| {}).unwrap_err();
    assert!(error.to_string().contains("cannot be built for 1.19.4"), "{error}");
}

#[test]
fn another_packs_plain_sun_is_drawn_as_a_sun_and_not_as_a_sheet() {
    let (folder, mut other) = (Folder::empty(), Pack::default());
    let sky = plain("");
    RgbaImage::from_pixel(2048, 2048, Rgba([0, 200, 0, 255])).save(folder.path("sun.png")).unwrap();
    other.insert("pack.mcmeta", r#"{"pack": {"description": "", "pack_format": 46}}"#);
    other.insert("assets/minecraft/textures/environment/sun.png", folder.read("sun.png"));
    for release in ["1.21.1", "1.21.4", "1.21.10"].map(release) {
        let renderer = renderer_with(&[sky.clone(), other.clone()], release, Default::default());
        let picture = renderer.image(&looking(0.0, -85.0, 6000.0), None, SIZE).unwrap();
        assert_eq!([picture[(48, 27)].0, picture[(0, 0)].0], [[0, 200, 0, 255], [0, 0, 0, 255]]);
    }
}

#[test]
fn the_report_says_what_each_era_cannot_do() {
    let toml = format!("{FACES}heights = [[0, 100]]\n[[end]]\nimages = 'faces'\nrotation = 'sun'");
    let lines = limits("1.20.2..26.3", &toml);
    for start in [
        "1.20.5 to 1.21.1 and 1.21.9 to 26.3: facing exactly",
        "1.21.5 and 26.3: underwater fog",
        "1.21.5: the End's layers",
        "1.20.2 to 1.21.10: layers with `heights`",
    ] {
        assert!(lines.iter().any(|line| line.starts_with(start)), "{start} in {lines:#?}");
    }
    assert_eq!(limits("1.21.6..1.21.8", FACES), [""; 0]);
}
