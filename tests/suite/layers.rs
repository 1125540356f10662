//! Fades, blends and rotations, against independent maths.

use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec3, dvec3};
use skywright::game::sky::Scene;

use crate::oracle::{self, color, error, error_by_pixel, pixel, sun_angle};
use crate::support::*;

const BARE: &str = "[sky]\nmoon = 'hide'\nstars = 'hide'\nrain-grey = 0\ndaylight = 'ignore'\n";
const BASE: &str = "[[layer]]\nimages = 'faces'\n";
const TINT: DVec3 = dvec3(200.0 / 255.0, 100.0 / 255.0, 40.0 / 255.0);
const ALPHA: f64 = 0.6;

fn folder() -> Folder {
    let folder = Folder::with_faces(128);
    folder.flat("tint.png", [200, 100, 40, 153]);
    folder
}

fn blended(blend: &str, below: DVec3, weight: f64) -> DVec3 {
    let faded = TINT * weight;
    match blend {
        _ if weight == 0.0 => below,
        "add" => below + faded * ALPHA,
        "alpha" => faded * ALPHA + below * (1.0 - ALPHA * weight),
        "replace" => TINT,
        "screen" => faded + below * (1.0 - faded),
        "multiply" => faded * below + below * (1.0 - ALPHA * weight),
        "dodge" => below + faded,
        "burn" => below * (1.0 - faded),
        "overlay" => 2.0 * faded * below,
        "subtract" => faded * (1.0 - below),
        _ => unreachable!(),
    }
}

#[test]
fn all_nine_blends_fade_in_and_out_through_the_day_in_each_release() {
    let folder = folder();
    let weights = [
        (6000.0, 0.0),
        (12_500.0, 0.25),
        (14_000.0, 1.0),
        (20_000.0, 1.0),
        (23_500.0, 0.625),
        (1000.0, 0.25),
        (2500.0, 0.0),
    ];
    for blend in
        ["add", "alpha", "replace", "screen", "multiply", "dodge", "burn", "overlay", "subtract"]
    {
        let fade = "fade = { in = ['18:00', '20:00'], out = ['4:00', '8:00'] }";
        let pack = folder.build(&format!(
            "{BARE}{BASE}[[layer]]\nimages = 'tint.png'\nblend = '{blend}'\n{fade}"
        ));
        for release in ["1.21.11", "26.1", "26.2", "26.3"].map(release) {
            let draw = camera(Some(&pack), release);
            for (time, weight) in weights {
                let scene = looking(30.0, -20.0, time);
                let error = error(&draw(&scene), &scene, |ray| blended(blend, color(ray), weight));
                assert!(error <= 2.5, "{error} for {blend} at {time} in {release}");
            }
        }
    }
}

#[test]
fn layers_turn_with_the_sun_on_optifines_curve_or_evenly() {
    let eased = |time: f64| {
        let since_noon = (time / 24_000.0 - 0.25).rem_euclid(1.0);
        TAU * (2.0 * since_noon + (1.0 - (PI * since_noon).cos()) / 2.0) / 3.0
    };
    let tilted = dvec3(-1.0, 0.0, -1.0).normalize();
    let cases: [(&str, &dyn Fn(f64) -> DQuat); 4] = [
        ("rotation = 'sun'", &|time| DQuat::from_rotation_z(sun_angle(time))),
        ("rotation = { axis = [-1, 0, -1], speed = 3 }", &|time| {
            DQuat::from_axis_angle(tilted, 3.0 * eased(time))
        }),
        ("rotation = { axis = [0, -0.2, 0], steady = true }", &|time| {
            DQuat::from_rotation_y(-TAU * time / 24_000.0)
        }),
        ("pose = [90, 90, 0]", &|_| {
            DQuat::from_rotation_y(PI / 2.0) * DQuat::from_rotation_x(PI / 2.0)
        }),
    ];
    for (keys, turn) in cases {
        let pack = folder().build(&format!("{BARE}{BASE}{keys}"));
        for release in ["1.21.11", "26.1", "26.2", "26.3"].map(release) {
            let draw = camera(Some(&pack), release);
            for scene in
                [0.0, 6000.0, 9000.0, 13_000.0, 21_000.0].map(|time| looking(140.0, -30.0, time))
            {
                let error =
                    error(&draw(&scene), &scene, |ray| color(turn(scene.time).inverse() * ray));
                assert!(error <= 2.0, "{error} for {keys} at {} in {release}", scene.time);
            }
        }
    }
}

#[test]
fn a_speed_that_is_no_whole_number_restarts_while_the_layer_is_hidden() {
    // Each layer shows through the tick at which its turn is 0, and is hidden half a day later.
    let cases = [
        (false, 6000.0, "in = [22000, 23000], out = [13000, 14000]"),
        (true, 0.0, "in = [16000, 17000], out = [7000, 8000]"),
    ];
    for (steady, start, fade) in cases {
        let days = |time: f64| {
            let even = (time - start) / 24_000.0;
            let of_day = even.rem_euclid(1.0);
            let eased = even.floor() + (2.0 * of_day + (1.0 - (PI * of_day).cos()) / 2.0) / 3.0;
            if steady { even } else { eased }
        };
        let rotation = format!(
            "rotation = {{ axis = [0, 1, 0], speed = 0.5, steady = {steady} }}\nfade = {{ {fade} }}"
        );
        let draw =
            camera(Some(&folder().build(&format!("{BARE}{BASE}{rotation}"))), release("26.3"));
        for time in [-6900.0, -1.0, 1.0, 6900.0].map(|since| start + since) {
            let scene = looking(140.0, -30.0, time + 24_000.0);
            let back = DQuat::from_rotation_y(-0.5 * TAU * days(time));
            assert!(
                error(&draw(&scene), &scene, |ray| color(back * ray)) <= 2.0,
                "{fade} at {time}"
            );
        }
    }
}

#[test]
fn a_layer_keeps_to_its_weather_and_heights() {
    let pack = folder().build(&format!("{BARE}{BASE}[[layer]]\nimages = 'tint.png'\nweather = ['rain']\nheights = [[-10, 99]]\nopacity = 0.5"));
    let draw = camera(Some(&pack), release("26.2"));
    for (rain, eye_y, weight) in [
        (0.0, 80.0, 0.0),
        (0.5, 80.0, 0.25),
        (1.0, 101.6, 0.5),
        (1.0, 101.7, 0.0),
        (1.0, -8.3, 0.5),
        (1.0, -8.5, 0.0),
    ] {
        let scene = Scene { rain, eye_y, ..Scene::default() };
        assert!(
            error(&draw(&scene), &scene, |ray| blended("alpha", color(ray), weight)) <= 2.0,
            "{rain} at {eye_y}"
        );
    }
}

#[test]
fn the_games_sky_lies_beneath_layers_exactly_if_they_add_and_closely_otherwise() {
    for (blend, tolerance) in [("add", 1.0), ("screen", 4.0)] {
        let pack = folder().build(&format!(
            "{BARE}[[layer]]\nimages = 'tint.png'\nblend = '{blend}'\nopacity = 0.5"
        ));
        let no_bodies = "#version 330\nvoid main() { discard; }";
        let bare = pack_of(&[
            ("shaders/core/position_tex.fsh", no_bodies),
            ("shaders/core/stars.fsh", no_bodies),
        ]);
        let (ours, vanilla) =
            (camera(Some(&pack), release("26.2")), camera(Some(&bare), release("26.2")));
        for scene in [
            looking(20.0, -10.0, 6000.0),
            looking(70.0, -10.0, 12_700.0),
            looking(-80.0, 0.0, 22_800.0),
            looking(0.0, -30.0, 18_000.0),
        ] {
            let below = vanilla(&scene);
            let error =
                error_by_pixel(&ours(&scene), |x, y| blended(blend, pixel(&below, x, y), 0.5));
            assert!(error <= tolerance, "{error} for {blend} at {}", scene.time);
        }
    }
}

#[test]
fn the_last_of_64_layers_is_drawn_and_a_picture_used_twice_is_stored_once() {
    let folder = folder();
    let hidden = "[[layer]]\nimages = 'faces'\nweather = ['rain']\n".repeat(62);
    let many = folder.build(&format!("{BARE}{BASE}{hidden}[[layer]]\nimages = 'tint.png'"));
    let two = folder.build(&format!("{BARE}{BASE}[[layer]]\nimages = 'tint.png'"));
    let [many_sheet, two_sheet] =
        [&many, &two].map(|pack| pack.read("assets/skywright/textures/sky/sheet.png").unwrap());
    assert_eq!(many_sheet, two_sheet);
    let scene = Scene::default();
    assert!(
        error(&camera(Some(&many), release("26.3"))(&scene), &scene, |ray| blended(
            "alpha",
            color(ray),
            1.0
        )) <= 2.0
    );
}

#[test]
fn any_number_of_layers_at_once_are_blended_in_order_and_turned_each_its_own_way() {
    let folder = folder();
    // Up to four are worked out at the corners, and more than that at each pixel.
    for count in [2, 4, 5] {
        let layer = |index| format!("{BASE}opacity = 0.5\npose = [0, {}, 0]\n", 40 * index);
        let layers: String = (1..count).map(layer).collect();
        let pack = crate::sky::build(&folder, &format!("{BARE}{BASE}{layers}"));
        let expected = |ray: DVec3| {
            let turned = |index| DQuat::from_rotation_y(-f64::from(40 * index).to_radians()) * ray;
            (1..count).fold(color(ray), |below, index| below.lerp(color(turned(index)), 0.5))
        };
        let scene = looking(140.0, -30.0, 9000.0);
        for release in ["1.21.1", "26.3"].map(release) {
            let error = error(&camera(Some(&pack), release)(&scene), &scene, expected);
            assert!(error <= 2.0, "{error} for {count} layers in {release}");
        }
    }
}

#[test]
fn nearest_filtering_shows_only_the_pictures_own_colours() {
    let pack = Folder::with_faces(4).build(&format!("{BARE}{BASE}nearest = true"));
    let picture = camera(Some(&pack), release("26.3"))(&looking(45.0, -30.0, 6000.0));
    let faces = oracle::faces(4);
    assert!(picture.pixels().all(|shown| {
        faces.iter().flat_map(|face| face.pixels()).any(|texel| texel.0 == shown.0[..3])
    }));
}
