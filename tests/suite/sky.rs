//! A built sky, drawn through the game's sky pass and held against independent maths.

pub mod animation;
mod bodies;
mod company;
mod datapack;
mod eras;
mod interface;
mod night;
mod painted;
mod poses;

use glam::{DMat3, DVec3, UVec2};
use image::{Rgba, RgbaImage};
use proptest::prelude::*;
use skywright::game::Release;
use skywright::game::sky::{Dimension, Scene};
use skywright::generate::{Mode, with_mode};
use skywright::pack::Pack;
use skywright::render::Setup;

use crate::oracle::{self, color, difference, error, sun_angle, sun_angle_in};
use crate::support::*;

/// Builds a project for every release that has overlays.
pub fn build(folder: &Folder, toml: &str) -> Pack {
    folder.build_for("1.20.2..", toml).pack
}

/// One release for each set of shaders that a pack holds.
pub fn each_era() -> impl Iterator<Item = &'static Release> {
    "26.4 26.3 26.2 1.21.11 1.21.10 1.21.8 1.21.5 1.21.4 1.21.3 1.21.1 1.20.4"
        .split(' ')
        .map(release)
}

/// One release for each way in which the game places the sun and the moon.
fn each_sun_space() -> impl Iterator<Item = &'static Release> {
    ["26.3", "1.21.10", "1.21.8", "1.21.1", "1.20.4"].into_iter().map(release)
}

/// One release for each way of going by clues.
fn blind_releases() -> impl Iterator<Item = &'static Release> {
    ["26.3", "26.1", "1.21.10", "1.21.1"].into_iter().map(release)
}

/// The oracle's sky with nothing over it, day and night. Faces of this size are cut into tiles.
fn plain(settings: &str) -> Pack {
    let bare = "moon = 'hide'\nstars = 'hide'\ndaylight = 'ignore'";
    build(
        &Folder::with_faces(128),
        &format!("[[layer]]\nimages = 'faces'\n[sky]\n{bare}\n{settings}"),
    )
}

fn turned_back(direction: DVec3, time: f64) -> DVec3 {
    DMat3::from_rotation_z(-sun_angle(time)) * direction
}

fn scenes() -> Vec<Scene> {
    vec![
        looking(180.0, 0.0, 6000.0),
        looking(33.0, -20.0, 12_800.0),
        looking(-140.0, 50.0, 18_000.0),
        // After /time set, sleep or frozen time, the world's age does not tell the time of day.
        Scene { game_time: 17_345.0, ..looking(75.0, -5.0, 23_300.0) },
        Scene { bob: 0.4, tilt: 14.0, ..looking(10.0, 10.0, 2000.0) },
        Scene { fov: 30.0, ..looking(45.0, -35.3, 9000.0) },
        Scene { fov: 130.0, chunks: 2, ..looking(225.0, 35.3, 15_000.0) },
        Scene { eye_y: 40.0, ..looking(0.0, 60.0, 4000.0) },
        looking(20.0, -90.0, 9000.0),
        looking(20.0, -90.0, 20_000.0),
        looking(90.0, 0.0, 14_100.0),
        looking(-90.0, 0.0, 1000.0),
        looking(90.1, -40.0, 3000.0),
        looking(5.0, 89.9, 11_000.0),
    ]
}

#[test]
fn mode_2_stands_still_in_every_scene_and_release() {
    let pack = plain("");
    for release in each_era() {
        let draw = camera(Some(&pack), release);
        for scene in scenes() {
            let error = error(&draw(&scene), &scene, color);
            assert!(error <= 2.0, "{error} in {release} at {scene:?}");
        }
    }
}

#[test]
fn mode_2_stands_still_from_any_pose_at_any_aspect() {
    let renderer = renderer_with(&[plain("")], release("26.3"), Setup::default());
    proptest!(seeded(200), |(yaw in -360.0..360.0_f32, pitch in -89.9..89.9_f32, time in 0.0..48_000.0, width in 8..80_u32)| {
        let scene = looking(yaw, pitch, time);
        let picture = renderer.image(&scene, None, UVec2::new(width, 24)).unwrap();
        prop_assert!(error(&picture, &scene, color) <= 2.0);
    });
}

#[test]
fn mode_1_turns_with_the_sun_and_matches_mode_2_at_noon() {
    let pack = plain("mode = 1");
    for release in each_era() {
        let draw = camera(Some(&pack), release);
        for scene in
            scenes().into_iter().chain([looking(90.0, 30.0, 9000.0), looking(0.0, 90.0, 3000.0)])
        {
            let back = DMat3::from_rotation_z(-sun_angle_in(release.name, scene.time));
            let error = error(&draw(&scene), &scene, |ray| color(back * ray));
            assert!(error <= 2.0, "{error} in {release} at {scene:?}");
        }
        let noon = looking(50.0, -10.0, 6000.0);
        assert!(error(&draw(&noon), &noon, color) <= 2.0);
    }
}

#[test]
fn mode_0_draws_what_vanilla_draws_with_the_players_own_sun() {
    let (folder, mut player) = (Folder::empty(), pack_of(&[]));
    RgbaImage::from_pixel(8, 8, Rgba([0, 200, 0, 255])).save(folder.path("sun.png")).unwrap();
    player
        .insert("assets/minecraft/textures/environment/celestial/sun.png", folder.read("sun.png"));
    let built = plain("mode = 0");
    for release in each_era() {
        let [vanilla, ours] = [vec![player.clone()], vec![player.clone(), built.clone()]]
            .map(|packs| renderer_with(&packs, release, Setup::default()));
        for scene in scenes() {
            let [vanilla, ours] =
                [&vanilla, &ours].map(|renderer| renderer.image(&scene, None, SIZE).unwrap());
            assert_eq!(difference(&vanilla, &ours), 0.0, "{release} at {scene:?}");
        }
    }
}

#[test]
fn all_three_modes_work_when_the_settings_file_is_edited() {
    let (pack, release, scene) =
        (plain("mode = 1"), release("26.1"), looking(70.0, -25.0, 11_000.0));
    let [vanilla, turning, still] =
        Mode::ALL.map(|mode| camera(Some(&with_mode(&pack, mode).unwrap()), release)(&scene));
    assert!(difference(&vanilla, &camera(None, release)(&scene)) <= 1.0);
    assert!(error(&turning, &scene, |ray| color(turned_back(ray, scene.time))) <= 2.0);
    assert!(error(&still, &scene, color) <= 2.0);
}

#[test]
fn no_seam_or_corner_shows_at_any_padding() {
    // With so few texels, a wrong neighbour would be far off.
    let pack = Folder::with_faces(64).build("[[layer]]\nimages = 'faces'\n[sky]\nmoon = 'hide'");
    for padding in [1, 2, 4] {
        let renderer = renderer_with(
            std::slice::from_ref(&pack),
            release("26.2"),
            Setup { padding, ..Setup::default() },
        );
        for (yaw, pitch) in
            [45.0, 135.0, 225.0, 315.0].into_iter().flat_map(|yaw| [(yaw, 35.26), (yaw, -35.26)])
        {
            let scene = Scene { fov: 8.0, ..looking(yaw, pitch, 6000.0) };
            let error = error(&renderer.image(&scene, None, SIZE).unwrap(), &scene, color);
            assert!(error <= 2.5, "{error} at padding {padding}, {yaw}, {pitch}");
        }
    }
}

#[test]
fn the_moon_the_stars_and_a_kept_sun_add_what_they_add_in_vanilla() {
    let folder = Folder::empty();
    folder.flat("black.png", [0, 0, 0, 255]);
    let pack = folder.build("[[layer]]\nimages = 'black.png'\n[sky]\nsun = 'keep'");
    let mut blacked = pack_of(&[(
        "shaders/core/sky.fsh",
        "#version 330\nout vec4 color;\nvoid main() { color = vec4(0.0); }",
    )]);
    blacked.insert(
        "assets/minecraft/shaders/core/position_color.fsh",
        "#version 330\nvoid main() { discard; }",
    );
    let (ours, vanilla) =
        (camera(Some(&pack), release("26.1")), camera(Some(&blacked), release("26.1")));
    for scene in [
        looking(80.0, -60.0, 20_000.0),
        looking(-70.0, -70.0, 65_000.0),
        Scene { bob: 0.3, ..looking(85.0, -55.0, 9000.0) },
    ] {
        let (ours, vanilla) = (ours(&scene), vanilla(&scene));
        assert!(vanilla.pixels().any(|pixel| pixel[0] > 100), "nothing is in view at {scene:?}");
        assert!(difference(&ours, &vanilla) <= 1.0, "{scene:?}");
    }
}

#[test]
fn a_sun_and_a_moon_can_be_replaced() {
    let folder = Folder::empty();
    folder.flat("black.png", [0, 0, 0, 255]);
    folder.flat("sun.png", [10, 200, 30, 255]);
    RgbaImage::from_fn(8, 4, |x, y| Rgba([(x / 2 + y / 2 * 4) as u8 * 30, 0, 90, 255]))
        .save(folder.path("moon.png"))
        .unwrap();
    let pack = build(
        &folder,
        "[[layer]]\nimages = 'black.png'\n[sky]\nsun = 'sun.png'\nmoon = 'moon.png'\nstars = 'hide'",
    );
    for release in each_era() {
        let draw = camera(Some(&pack), release);
        let overhead = |time| draw(&looking(0.0, -88.0, time))[(48, 27)].0;
        assert_eq!(
            [6000.0, 18_000.0 + 5.0 * 24_000.0].map(overhead),
            [[10, 200, 30, 255], [150, 0, 90, 255]],
            "{release}"
        );
    }
}

#[test]
fn heading_roll_and_fixed_time_turn_the_pictures() {
    let scene = looking(25.0, -15.0, 15_000.0);
    let drawn = |settings| camera(Some(&plain(settings)), release("26.3"))(&scene);
    // At a heading of 90, what was north is east. A clockwise roll lifts the west up.
    assert!(
        error(&drawn("heading = 90"), &scene, |ray| color(DVec3::new(ray.z, ray.y, -ray.x))) <= 2.0
    );
    assert!(
        error(&drawn("roll = 90"), &scene, |ray| color(DVec3::new(-ray.y, ray.x, ray.z))) <= 2.0
    );
    assert!(
        error(&drawn("fixed-time = 9000"), &scene, |ray| color(turned_back(ray, 9000.0))) <= 2.0
    );
    assert!(error(&drawn("debug-axes = true"), &scene, |ray| ray * 0.5 + 0.5) <= 1.0);
}

#[test]
fn the_clock_anchor_is_exact_in_any_pose_while_the_day_keeps_step() {
    let (running, frozen) = (plain("anchor = 'clock'"), plain("anchor = 'clock'\nclock-rate = 0"));
    for (yaw, pitch, time) in [(90.0, -40.0, 730.0), (0.0, 90.0, 11_270.0)] {
        let in_step = Scene { game_time: time + 48_000.0, ..looking(yaw, pitch, time) };
        assert!(error(&camera(Some(&running), release("26.2"))(&in_step), &in_step, color) <= 2.0);
        let at_noon = Scene { time: 6000.0, ..in_step };
        assert!(error(&camera(Some(&frozen), release("26.2"))(&at_noon), &at_noon, color) <= 2.0);
    }
}

#[test]
fn a_pinned_sun_is_right_in_poses_that_give_no_clue() {
    let [unpinned, pinned] = ["camera", "pinned"].map(|anchor| {
        camera(Some(&plain(&format!("anchor = '{anchor}'\nfrozen-time = 9000"))), release("26.3"))
    });
    for scene in [looking(90.0, -40.07, 9000.0), looking(-90.0, 25.111, 9000.0)] {
        assert!(error(&unpinned(&scene), &scene, color) > 20.0);
        assert!(error(&pinned(&scene), &scene, color) <= 2.0, "{scene:?}");
    }
}

#[test]
fn rain_greys_and_dims_the_sky_as_it_does_the_games() {
    let pack = plain("");
    for (release, rain) in each_era().zip([0.4, 1.0].into_iter().cycle()) {
        let draw = camera(Some(&pack), release);
        let scene = Scene { rain, thunder: 1.0, ..looking(30.0, -20.0, 8000.0) };
        let greyed = |clear: DVec3| {
            clear.lerp(
                DVec3::splat(0.6 * clear.dot(DVec3::new(0.3, 0.59, 0.11))),
                0.75 * f64::from(rain),
            )
        };
        assert!(error(&draw(&scene), &scene, |ray| greyed(color(ray))) <= 2.0, "{release}");
    }
}

#[test]
fn the_horizon_fades_into_the_games_fog() {
    let (pack, scene) = (plain("horizon-fog = 20"), looking(30.0, 0.0, 6000.0));
    let fog = DVec3::new(181.0, 208.0, 255.0) / 255.0;
    let faded = |ray: DVec3| {
        let along = (ray.y / 20.0_f64.to_radians().sin()).clamp(0.0, 1.0);
        fog.lerp(color(ray), along * along * (3.0 - 2.0 * along))
    };
    for release in each_era() {
        assert!(error(&camera(Some(&pack), release)(&scene), &scene, faded) <= 2.5, "{release}");
    }
}

#[test]
fn the_end_shows_its_own_sky_under_an_unchanged_flash() {
    let (with_end, without) =
        (build(&Folder::with_faces(128), "[[end]]\nimages = 'faces'"), plain(""));
    let calm = Scene { dimension: Dimension::End, bob: 0.3, ..looking(140.0, -20.0, 6000.0) };
    let flash = skywright::game::sky::EndFlash::at(850.0);
    let lit = Scene { yaw: flash.yaw, pitch: flash.pitch, game_time: 850.0, ..calm };
    for release in each_era() {
        assert!(error(&camera(Some(&with_end), release)(&calm), &calm, color) <= 2.0, "{release}");
        let vanilla = camera(None, release)(&lit);
        assert_eq!(oracle::pixel(&vanilla, 48, 27).z > 0.3, release.recipe.has_end_flash);
        assert_eq!(difference(&camera(Some(&without), release)(&lit), &vanilla), 0.0);
    }
}
