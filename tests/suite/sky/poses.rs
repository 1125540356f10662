//! The two poses in which one matrix cannot tell the camera's turn from the sun's.

use glam::{DVec3, UVec2};
use skywright::game::Release;
use skywright::game::sky::{JavaRandom, Scene};
use skywright::render::Setup;

use super::{blind_releases, plain};
use crate::oracle::{color, error, pixel};
use crate::support::*;

/// Makes up players, and counts for how many of them the sky is right.
struct Trial<'a> {
    random: JavaRandom,
    is_right: Box<dyn Fn(&Scene) -> bool + 'a>,
}

impl Trial<'_> {
    fn new(settings: &str, release: &'static Release) -> Self {
        let renderer = renderer_with(&[plain(settings)], release, Setup::default());
        let is_right = move |scene: &Scene| {
            error(&renderer.image(scene, None, UVec2::new(8, 6)).unwrap(), scene, color) <= 2.5
        };
        Self { random: JavaRandom::new(11), is_right: Box::new(is_right) }
    }

    fn wrong_of(&mut self, count: usize, scene: impl Fn(&mut JavaRandom) -> Scene) -> Vec<String> {
        let scenes = (0..count).map(|_| scene(&mut self.random));
        let wrong = scenes.filter(|scene| !(self.is_right)(scene));
        let describe = |Scene { yaw, pitch, time, game_time, .. }| {
            format!("yaw {yaw}, pitch {pitch}, time {time}, age {game_time}")
        };
        wrong.map(describe).collect()
    }
}

fn whole(random: &mut JavaRandom, low: i32, high: i32) -> i32 {
    low + (random.float() * (high - low + 1) as f32) as i32
}

/// An angle after the mouse has moved `counts`, a few at a time, rounded as the game rounds it.
fn by_mouse(random: &mut JavaRandom, counts: i32) -> f32 {
    let (mut angle, mut left) = (0.0_f32, counts);
    while left != 0 {
        let step = whole(random, 1, 25).min(left.abs()) * left.signum();
        angle += step as f32 * 0.15;
        left -= step;
    }
    angle
}

fn turned_by_mouse(random: &mut JavaRandom, time: f64) -> Scene {
    let yaw = if random.float() < 0.5 { 600 } else { -600 };
    let pitch = whole(random, -595, 595);
    let (yaw, pitch) = (by_mouse(random, yaw), by_mouse(random, pitch));
    Scene { game_time: any_moment(random), ..looking(yaw, pitch, time) }
}

fn teleported(random: &mut JavaRandom, time: f64) -> Scene {
    let yaw = [90.0, -90.0, 270.0][whole(random, 0, 2) as usize];
    Scene { game_time: any_moment(random), ..looking(yaw, whole(random, -89, 89) as f32, time) }
}

fn any_moment(random: &mut JavaRandom) -> f64 {
    f64::from(random.float()) * 24_000.0
}

fn straight(random: &mut JavaRandom, pitch: f32, time: f64) -> Scene {
    let yaw = whole(random, -1200, 1200) as f32 * 0.15 + 0.07;
    Scene { game_time: any_moment(random), ..looking(yaw, pitch, time) }
}

#[test]
fn frozen_time_is_right_facing_east_or_west() {
    for release in blind_releases() {
        let mut trial = Trial::new("frozen-time = 9500", release);
        let mut wrong = Vec::new();
        for time in [6000.0, 18_000.0, 1000.0, 13_000.0, 9500.0] {
            wrong.extend(trial.wrong_of(20, |random| turned_by_mouse(random, time)));
            wrong.extend(trial.wrong_of(20, |random| teleported(random, time)));
        }
        assert!(wrong.len() <= 1, "{release}: {wrong:#?}");
    }
}

#[test]
fn a_day_that_keeps_step_with_the_worlds_age_is_right_in_both_poses() {
    for release in blind_releases() {
        let mut trial = Trial::new("", release);
        let in_step = |scene: Scene| Scene { time: scene.game_time + 48_000.0, ..scene };
        let mut wrong = trial.wrong_of(100, |random| in_step(turned_by_mouse(random, 0.0)));
        wrong.extend(trial.wrong_of(100, |random| in_step(straight(random, 90.0, 0.0))));
        assert!(wrong.len() <= 2, "{release}: {wrong:#?}");
    }
}

#[test]
fn a_sun_that_lags_the_worlds_age_by_a_tick_is_found_too() {
    let lagging = |scene: Scene| Scene { time: scene.game_time - 1.0, ..scene };
    let wrong =
        Trial::new("", release("26.3")).wrong_of(100, |random| lagging(teleported(random, 0.0)));
    assert!(wrong.len() <= 1, "{wrong:#?}");
}

#[test]
fn frozen_time_is_right_looking_straight_down() {
    let named = [("", 6000.0), ("", 1000.0), ("", 13_000.0), ("frozen-time = '0:00'", 18_000.0)];
    for (settings, time) in named {
        let mut trial = Trial::new(settings, release("26.3"));
        let mut wrong = trial.wrong_of(25, |random| straight(random, 90.0, time));
        wrong.extend(trial.wrong_of(4, |random| Scene { pitch: 90.0, ..teleported(random, time) }));
        assert!(wrong.is_empty(), "{wrong:#?}");
    }
}

#[test]
fn where_the_sun_sees_the_fog_it_tells_up_from_down_by_day_and_by_night() {
    for name in ["1.21.11", "26.2"] {
        let mut trial = Trial::new("", release(name));
        let wrong = trial.wrong_of(100, |random| {
            let time = whole(random, -4300, 4300) + 6000 + 12_000 * whole(random, 0, 1);
            let pitch = if random.float() < 0.5 { 90.0 } else { -90.0 };
            straight(random, pitch, time.into())
        });
        assert!(wrong.is_empty(), "{name}: {wrong:#?}");
    }
}

#[test]
fn night_vision_and_the_void_do_not_pass_for_another_time_of_day() {
    let mut trial = Trial::new("", release("26.1"));
    let seeing = |random: &mut _| Scene { night_vision: true, ..straight(random, -90.0, 16_000.0) };
    let falling = |random: &mut _| Scene { eye_y: -60.0, ..straight(random, -90.0, 8000.0) };
    assert_eq!([trial.wrong_of(5, seeing), trial.wrong_of(5, falling)].concat(), [""; 0]);
}

#[test]
fn a_level_gaze_and_looking_up_stay_right_at_any_time() {
    for release in blind_releases() {
        let mut trial = Trial::new("", release);
        let level = trial.wrong_of(400, |random| {
            let time = any_moment(random);
            Scene { pitch: 0.0, ..teleported(random, time) }
        });
        let up = trial.wrong_of(100, |random| {
            let time = any_moment(random);
            straight(random, -90.0, time)
        });
        println!("{release}: {} of 400 level, {} of 100 up", level.len(), up.len());
        assert!(level.len() <= 8 && up.len() <= 2, "{release}: {level:#?} {up:#?}");
    }
}

#[test]
fn a_wrong_guess_leaves_no_band_in_the_horizons_fog() {
    let folder = Folder::empty();
    folder.flat("sky.png", [181, 208, 255, 255]);
    let pack = super::build(&folder, "[[layer]]\nimages = 'sky.png'\n[sky]\nhorizon-fog = 10");
    // The picture is the colour of the fog, so any dark or bright band stands out.
    let flat = DVec3::new(181.0, 208.0, 255.0) / 255.0;
    for release in blind_releases() {
        let draw = camera(Some(&pack), release);
        for yaw in [90.0, 90.00002, 90.0003, 90.004, 90.03, 90.1] {
            for pitch in [-23.33, 0.0, 17.77] {
                let picture = draw(&looking(yaw, pitch, 7321.0));
                let worst = (0..SIZE.y).map(|y| (pixel(&picture, 3, y) - flat).abs().max_element());
                assert!(worst.fold(0.0, f64::max) < 0.02, "{release} at {yaw}, {pitch}");
            }
        }
    }
}
