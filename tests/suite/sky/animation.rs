//! Animated layers: which frame shows when, and that each is drawn whole.

use std::time::Duration;

use glam::{DVec3, Quat, Vec3};
use skywright::cubemap::{Cubemap, Frames};
use skywright::game::sky::{Dimension, Scene};
use skywright::generate::{
    Animation, Blend, Bodies, Body, Compression, Daylight, Dome, Generated, Layer, Rotation,
    Settings, Sky, Visibility, Weather, generate,
};
use skywright::pack::Pack;

use super::{each_sun_space, plain};
use crate::oracle::{color, error};
use crate::support::*;

const COLORS: [DVec3; 3] = [DVec3::X, DVec3::Y, DVec3::Z];

fn cube(size: u32, color: impl Fn(DVec3) -> DVec3 + Sync) -> Cubemap {
    Cubemap::from_fn(size, |direction| {
        let color = color(direction.as_dvec3().normalize());
        (color.extend(1.0) * 255.0).round().as_u8vec4().to_array()
    })
}

fn animation(frames: &[Cubemap], millis: &[u64]) -> Animation {
    let lengths = millis.iter().copied().map(Duration::from_millis).collect();
    Animation { frames: Frames::of(frames), lengths, cross_fade: false }
}

/// Red, green and blue, for so many milliseconds each.
fn lights(millis: [u64; 3]) -> Animation {
    animation(&COLORS.map(|light| cube(4, |_| light)), &millis)
}

fn layer(animation: Option<Animation>, blend: Blend) -> Layer {
    Layer {
        name: "lights".into(),
        picture: 0,
        animation,
        function: None,
        tint: Vec3::ONE,
        nearest: false,
        blend,
        fade: None,
        opacity: 1.0,
        weather: Weather::ALL.into(),
        heights: Vec::new(),
        rotation: Rotation::Still,
        pose: Quat::IDENTITY,
    }
}

/// A pack with `layers` in both dimensions, above a still one that is black.
fn sky_for(games: &str, mut layers: Vec<Layer>) -> Generated {
    layers.insert(0, layer(None, Blend::Alpha));
    let dome = Dome { layers, pictures: vec![cube(1, |_| DVec3::ZERO)], ..Dome::default() };
    let settings = Settings {
        moon: Body::Hide,
        stars: Visibility::Hide,
        daylight: Daylight::Ignore,
        ..Settings::default()
    };
    let sky = Sky {
        description: String::new(),
        releases: games.parse().unwrap(),
        settings,
        overworld: dome.clone(),
        end: dome,
        bodies: Bodies::default(),
        compression: Compression::Fast,
        has_datapack: false,
    };
    generate(&sky, &|_, _| {}).unwrap()
}

fn showing(animation: Animation) -> Generated {
    sky_for("1.20.2..", vec![layer(Some(animation), Blend::Alpha)])
}

fn at_age(ticks: f64) -> Scene {
    Scene { game_time: ticks, ..looking(30.0, -20.0, 7777.0) }
}

#[track_caller]
fn assert_shows(draw: &impl Fn(&Scene) -> image::RgbaImage, scene: Scene, expected: DVec3) {
    let error = error(&draw(&scene), &scene, |_| expected);
    assert!(error <= 1.5, "{error} at {scene:?}");
}

#[test]
fn frames_of_unequal_lengths_follow_the_worlds_age_in_every_era() {
    let pack = showing(lights([100, 100, 300])).pack;
    for release in each_sun_space() {
        println!("{release}");
        let draw = camera(Some(&pack), release);
        for (age, frame) in
            [(0.0, 0), (1.9, 0), (2.0, 1), (4.0, 2), (9.9, 2), (23_992.0, 1), (24_000.0, 0)]
        {
            assert_shows(&draw, at_age(age), COLORS[frame]);
            assert_shows(&draw, Scene { dimension: Dimension::End, ..at_age(age) }, COLORS[frame]);
        }
    }
}

#[test]
fn where_the_age_is_not_told_frames_follow_the_time_of_day() {
    let Generated { pack, limits, .. } = showing(lights([100, 100, 300]));
    let draw = camera(Some(&pack), release("1.21.5"));
    for (time, frame) in [(6000.0, 0), (6002.0, 1), (15_009.0, 2)] {
        assert_shows(&draw, looking(30.0, -20.0, time), COLORS[frame]);
    }
    assert!(limits.iter().any(|line| line.starts_with("1.21.5: animations")), "{limits:?}");
}

#[test]
fn a_loop_that_does_not_divide_the_clock_still_ends_with_it() {
    // 1714.3 of these loops fit in 24000 ticks.
    let Generated { pack, limits, .. } = showing(lights([300, 300, 100]));
    let draw = camera(Some(&pack), release("26.3"));
    for (age, frame) in [(23_997.9, 1), (23_998.1, 2), (23_999.9, 2), (24_005.9, 0), (24_006.1, 1)]
    {
        assert_shows(&draw, at_age(age), COLORS[frame]);
    }
    assert!(!limits.iter().any(|line| line.contains("plays")), "{limits:?}");
}

#[test]
fn the_report_tells_of_a_pace_that_had_to_change() {
    for (each, change) in [(150_000, "plays 12% faster"), (300_000, "plays 25% slower")] {
        let limits = showing(lights([each, each, each - 600])).limits;
        assert!(limits.iter().any(|line| line.contains(change)), "{limits:?}");
    }
}

#[test]
fn a_cross_fade_runs_into_the_next_frame_and_from_the_last_into_the_first() {
    let pack = showing(Animation { cross_fade: true, ..lights([1000, 2000, 1000]) }).pack;
    let [red, green, blue] = COLORS;
    for release in ["1.21.1", "1.21.8", "26.3"].map(release) {
        let draw = camera(Some(&pack), release);
        assert_shows(&draw, at_age(0.0), red);
        assert_shows(&draw, at_age(5.0), red.lerp(green, 0.25));
        assert_shows(&draw, at_age(40.0), green.lerp(blue, 0.5));
        assert_shows(&draw, at_age(75.0), blue.lerp(red, 0.75));
    }
}

#[test]
fn a_cross_fade_from_a_clear_frame_keeps_the_other_frames_colour() {
    let frames = [Cubemap::from_fn(4, |_| [0; 4]), cube(4, |_| DVec3::ONE)];
    let pack = showing(Animation { cross_fade: true, ..animation(&frames, &[1000, 1000]) }).pack;
    assert_shows(&camera(Some(&pack), release("26.1")), at_age(10.0), DVec3::splat(0.5));
}

#[test]
fn each_layer_keeps_its_own_pace_however_many_there_are() {
    let adding =
        |millis| Layer { tint: Vec3::splat(0.4), ..layer(Some(lights(millis)), Blend::Add) };
    // With more than four layers, each pixel works out the frames.
    for stills in [0, 3] {
        let mut layers = vec![adding([100; 3]), adding([500; 3])];
        layers.extend(vec![layer(None, Blend::Add); stills]);
        let draw = camera(Some(&sky_for("1.20.2..", layers).pack), release("26.3"));
        for (age, quick, slow) in [(1.0, 0, 0), (5.0, 2, 0), (12.5, 0, 1), (21.0, 1, 2)] {
            assert_shows(&draw, at_age(age), 0.4 * (COLORS[quick] + COLORS[slow]));
        }
    }
}

#[test]
fn frames_that_share_most_of_their_tiles_are_each_drawn_whole() {
    let spot =
        |middle: DVec3| move |ray: DVec3| color(ray) * ((1.0 - ray.dot(middle)) * 8.0).min(1.0);
    let middles = [DVec3::Z, DVec3::ONE.normalize(), DVec3::NEG_Y];
    let frames = middles.map(|middle| cube(160, spot(middle)));
    let draw = camera(Some(&showing(animation(&frames, &[1000; 3])).pack), release("26.2"));
    for (age, middle) in [0.0, 20.0, 40.0].into_iter().zip(middles) {
        for (yaw, pitch) in [(-30.0, -30.0), (150.0, 50.0), (80.0, 0.0), (200.0, -50.0)] {
            let scene = Scene { yaw, pitch, ..at_age(age) };
            let error = error(&draw(&scene), &scene, spot(middle));
            assert!(error <= 3.5, "{error} at {scene:?}");
        }
    }
}

/// Skies that between them use every branch of the shaders that is there for animations.
pub fn examples(games: &str) -> [Pack; 2] {
    let fading = layer(Some(Animation { cross_fade: true, ..lights([100, 100, 300]) }), Blend::Add);
    [1, 5].map(|count| sky_for(games, vec![fading.clone(); count]).pack)
}

#[test]
fn a_sky_with_no_animation_has_no_shader_or_varying_for_one() {
    let pack = plain("");
    for path in pack.paths().filter(|path| path.contains("/core/")) {
        let text = String::from_utf8(pack.read(path).unwrap().to_vec()).unwrap();
        assert!(!text.contains("frames") && !text.contains("sw_age"), "{path}");
    }
}
