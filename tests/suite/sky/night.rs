//! What becomes of a sky at dusk, at night and under water.

use glam::DVec3;
use image::RgbaImage;
use skywright::game::sky::{Medium, Scene};

use super::{build, each_era};
use crate::oracle::{color, difference, error, pixel, ray, sun_angle_in};
use crate::support::*;

const BARE: &str = "[sky]\nmoon = 'hide'\nstars = 'hide'\n";

fn brightness(color: DVec3) -> f64 {
    color.dot(DVec3::new(0.3, 0.59, 0.11))
}

fn middle(picture: &RgbaImage) -> DVec3 {
    pixel(picture, SIZE.x / 2, SIZE.y / 2)
}

#[test]
fn a_day_picture_darkens_as_the_games_sky_does_and_is_exact_by_day() {
    let pack = build(&Folder::with_faces(128), &format!("{BARE}[[layer]]\nimages = 'faces'"));
    for release in each_era() {
        let draw = camera(Some(&pack), release);
        let at = |time| looking(30.0, -20.0, time);
        let midnight = draw(&at(18_000.0));
        let tint = middle(&midnight) / middle(&draw(&at(6000.0)));
        assert!((0.18..0.26).contains(&brightness(tint)) && tint.z > tint.x, "{tint} in {release}");
        for time in [200.0, 6000.0, 11_800.0, 12_400.0, 13_000.0, 14_000.0, 23_000.0] {
            let daylight = (2.0 * sun_angle_in(release.name, time).cos() + 0.5).clamp(0.0, 1.0);
            let dimmed = |ray| color(ray) * tint.lerp(DVec3::ONE, daylight);
            let error = error(&draw(&at(time)), &at(time), dimmed);
            assert!(
                error <= if daylight == 1.0 { 2.0 } else { 4.0 },
                "{error} at {time} in {release}"
            );
        }
    }
}

#[test]
fn dark_pictures_fading_skies_and_those_that_ignore_daylight_are_left_alone() {
    let folder = Folder::empty();
    folder.flat("dark.png", [15, 20, 60, 255]);
    folder.flat("bright.png", [200, 210, 250, 255]);
    let fade = "fade = { in = ['20:00', '21:00'], out = ['3:00', '4:00'] }";
    for (keys, expected) in [
        ("[[layer]]\nimages = 'dark.png'".to_owned(), [15, 20, 60, 255]),
        ("daylight = 'ignore'\n[[layer]]\nimages = 'bright.png'".to_owned(), [200, 210, 250, 255]),
        (format!("[[layer]]\nimages = 'bright.png'\n{fade}"), [200, 210, 250, 255]),
    ] {
        let draw = camera(Some(&folder.build(&format!("{BARE}{keys}"))), release("26.3"));
        assert_eq!(draw(&looking(30.0, -20.0, 18_000.0))[(9, 9)].0, expected, "{keys}");
    }
}

#[test]
fn the_option_ignores_daylight_too() {
    let folder = Folder::empty();
    folder.flat("sky.png", [200, 210, 250, 255]);
    let red_at_midnight = |options: &str| {
        let scene = "--time 18000 --stars hide --size 8x8 -o shot.png";
        folder.run(&format!("render sky.png {options} {scene}")).succeeds();
        image::open(folder.path("shot.png")).unwrap().into_rgba8()[(4, 4)][0]
    };
    assert!(red_at_midnight("") < 40);
    assert_eq!(red_at_midnight("--daylight ignore"), 200);
}

#[test]
fn the_sun_the_moon_and_the_stars_show_above_the_horizon_and_not_below() {
    let folder = Folder::empty();
    folder.flat("black.png", [0, 0, 0, 255]);
    folder.flat("white.png", [255; 4]);
    let layer = "[[layer]]\nimages = 'black.png'\n[sky]";
    let bodies =
        build(&folder, &format!("{layer}\nsun = 'white.png'\nmoon = 'white.png'\nstars = 'hide'"));
    let stars = build(&folder, &format!("{layer}\nmoon = 'hide'"));
    let size = glam::UVec2::new(320, 180);
    for release in each_era() {
        let cases = [
            (&bodies, vec![looking(80.0, 5.0, 12_782.0), looking(-100.0, 5.0, 12_782.0)]),
            (&stars, vec![looking(20.0, 10.0, 17_000.0), looking(90.0, 12.0, 18_000.0)]),
        ];
        for (pack, scenes) in cases {
            let renderer = renderer_with(std::slice::from_ref(pack), release, Default::default());
            for scene in scenes {
                let picture = renderer.image(&scene, None, size).unwrap();
                let lit = picture.enumerate_pixels().filter(|(_, _, pixel)| pixel[0] > 10);
                let heights: Vec<_> =
                    lit.map(|(x, y, _)| ray(&scene, size, x, y).normalize().y).collect();
                let lowest = heights.iter().copied().fold(1.0, f64::min);
                assert!((-0.004..0.1).contains(&lowest), "{lowest} in {release} at {scene:?}");
            }
        }
    }
}

#[test]
fn a_day_and_night_pair_glows_at_sunset_towards_the_sun_alone() {
    let folder = Folder::empty();
    folder.flat("day.png", [90, 150, 250, 255]);
    folder.flat("night.png", [5, 5, 30, 255]);
    let pair = "[[layer]]\nimages = 'day.png'\n[[layer]]\nimages = 'night.png'
        fade = { in = [11867, 13670], out = [22330, 133] }";
    let [glowing, plain] = ["follow", "ignore"]
        .map(|word| build(&folder, &format!("{BARE}daylight = '{word}'\n{pair}")));
    for release in each_era() {
        let [glowing, plain] = [&glowing, &plain].map(|pack| camera(Some(pack), release));
        for (sunward, time) in [(85.0, 12_750.0), (-85.0, 23_250.0)] {
            let horizon = middle(&glowing(&looking(sunward, -1.0, time)));
            assert!(horizon.x > 0.7 && horizon.z < 0.3, "{horizon} in {release}");
            let away = looking(-sunward, -40.0, time);
            assert_eq!(difference(&glowing(&away), &plain(&away)), 0.0, "{release}");
        }
        for scene in [6000.0, 18_000.0].map(|time| looking(85.0, 0.0, time)) {
            assert_eq!(difference(&glowing(&scene), &plain(&scene)), 0.0, "{release}");
        }
    }
}

#[test]
fn under_water_the_sky_is_hidden_where_the_sun_sees_the_fog() {
    let (pack, clear) = (super::plain(""), super::plain("under-water = 'keep'"));
    let scene = Scene { medium: Medium::Water, eye_y: 55.0, ..looking(30.0, -10.0, 9000.0) };
    for release in each_era().filter(|release| !["1.21.5", "26.3", "26.4"].contains(&release.name))
    {
        let [ours, vanilla] = [Some(&pack), None].map(|pack| camera(pack, release)(&scene));
        assert!(difference(&ours, &vanilla) <= 1.0, "{release}");
    }
    let occluded = camera(Some(&pack), release("26.4"))(&scene);
    assert!(occluded.pixels().all(|pixel| *pixel == occluded[(0, 0)]));
    let seen = camera(Some(&clear), release("26.1"))(&scene);
    assert!(error(&seen, &Scene { fov: 60.0, ..scene }, color) <= 2.0);
}

#[test]
fn where_water_only_tints_the_sky_a_night_is_not_magenta() {
    let folder = Folder::empty();
    folder.flat("pink.png", [220, 110, 120, 255]);
    for daylight in ["follow", "ignore"] {
        let pack =
            folder.build(&format!("{BARE}daylight = '{daylight}'\n[[layer]]\nimages = 'pink.png'"));
        let scene = Scene { medium: Medium::Water, ..looking(30.0, -30.0, 17_000.0) };
        let seen = middle(&camera(Some(&pack), release("26.3"))(&scene));
        assert!(seen.x.min(seen.z) - seen.y < 0.15, "{seen} with {daylight}");
    }
}
