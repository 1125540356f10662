//! The game's own sky in each era, against the oracle.

use std::f64::consts::PI;

use glam::{DVec2, DVec3, dvec2};
use image::RgbaImage;
use skywright::game::Release;
use skywright::game::sky::{Dimension, Medium, Scene};
use skywright::pack::Pack;

use super::{png, with_file};
use crate::oracle::{self, OldSky, error, pixel};
use crate::support::*;

/// A release for each way of drawing the sky before timelines.
const OLD_ERAS: [&str; 8] =
    ["1.17", "1.20.1", "1.21.1", "1.21.3", "1.21.4", "1.21.5", "1.21.8", "1.21.10"];

/// A picture with no symmetry, which fades to black at its edges.
fn body(point: DVec2) -> DVec3 {
    point.extend(0.3) * (point * PI).map(f64::sin).element_product() * 0.5
}

/// A sun, and a moon in the sixth cell alone.
fn painted_bodies() -> Pack {
    let moons = |point: DVec2| {
        let within = point * dvec2(4.0, 2.0) - 1.0;
        if within.floor() == DVec2::ZERO { body(within) } else { DVec3::ZERO }
    };
    let pack = with_file(pack_of(&[]), "textures/environment/sun.png", png(256, 256, body));
    with_file(pack, "textures/environment/moon_phases.png", png(1024, 512, moons))
}

#[test]
fn each_old_era_draws_the_disc_the_glow_and_the_sun_where_rays_find_them() {
    let pack = painted_bodies();
    let scenes = [
        looking(-70.0, -50.0, 3000.0),
        Scene { tilt: 9.0, chunks: 20, ..looking(75.0, -10.0, 12_000.0) },
        looking(-100.0, -5.0, 23_950.0),
        Scene { rain: 0.6, thunder: 0.5, ..looking(100.0, -35.0, 10_000.0) },
    ];
    for name in OLD_ERAS {
        let draw = camera(Some(&pack), release(name));
        for scene in &scenes {
            let sky = OldSky::of(name, scene);
            let error = error(&draw(scene), scene, |ray| sky.color(ray, body, body));
            // From 1.21.2 the game floors its colours to bytes at each step.
            let allowed = if oracle::is_before(name, "1.21.2") { 2.5 } else { 4.0 };
            assert!(error <= allowed, "{error} in {name} with {scene:?}");
        }
    }
}

#[test]
fn each_old_era_shows_tonights_moon_among_the_stars() {
    let pack = painted_bodies();
    let scene = Scene { fov: 40.0, ..looking(-80.0, -55.0, 5.0 * 24_000.0 + 16_000.0) };
    for name in OLD_ERAS {
        let (picture, sky) = (camera(Some(&pack), release(name))(&scene), OldSky::of(name, &scene));
        let extra = |(x, y, _)| {
            pixel(&picture, x, y) - sky.color(oracle::ray(&scene, SIZE, x, y), body, body)
        };
        let extras = picture.enumerate_pixels().map(extra);
        let stars: Vec<DVec3> = extras.filter(|extra| extra.abs().max_element() > 0.01).collect();
        assert!((1..40).contains(&stars.len()), "{} stars in {name}", stars.len());
        assert!(stars.iter().all(|star| star.abs_diff_eq(DVec3::splat(0.25), 0.01)), "{name}");
        assert!(picture.pixels().filter(|pixel| pixel[0] > 30).count() > 200, "no moon in {name}");
    }
}

#[test]
fn the_end_is_its_texture_dimmed_in_every_release() {
    let tile = png(2, 2, |_| DVec3::new(1.0, 0.5, 0.0));
    let pack = with_file(pack_of(&[]), "textures/environment/end_sky.png", tile);
    let scene = Scene { dimension: Dimension::End, fov: 110.0, ..looking(40.0, -30.0, 0.0) };
    for release in Release::all() {
        let picture = camera(Some(&pack), release)(&scene);
        assert!(picture.pixels().all(|pixel| pixel.0 == [40, 20, 0, 255]), "{release}");
    }
}

#[test]
fn the_dark_disc_is_lower_from_1_21_2_to_1_21_4() {
    // It is 4 below the eye, or 16, so this ray meets it 31 or 122 blocks away.
    let scene = Scene { eye_y: 50.0, fov: 2.0, ..looking(0.0, 7.5, 6000.0) };
    for (name, depth) in [("1.21.1", 4.0), ("1.21.2", 16.0), ("1.21.4", 16.0), ("1.21.5", 4.0)] {
        let expected = |ray: DVec3| {
            let distance = oracle::disc_distance(ray.with_y(-ray.y * 16.0 / depth), 512.0);
            let share = distance / 192.0;
            OldSky::of(name, &scene).fog * share * share * (3.0 - 2.0 * share)
        };
        assert!(error(&camera(None, release(name))(&scene), &scene, expected) <= 2.0, "{name}");
    }
}

#[test]
fn a_blinded_player_sees_the_sun_only_before_1_18_2() {
    let scene = Scene { blindness: true, ..looking(0.0, -90.0, 6000.0) };
    let sees = |name| camera(None, release(name))(&scene)[(48, 27)][0] > 200;
    assert_eq!(["1.18.1", "1.18.2"].map(sees), [true, false]);
}

#[test]
fn underwater_fog_ends_at_the_render_distance_while_it_is_one_ramp() {
    let scene = Scene { medium: Medium::Water, chunks: 2, fov: 1.0, ..looking(0.0, -45.0, 6000.0) };
    let sky = DVec3::new(120.0, 167.0, 255.0) / 255.0;
    let fog = DVec3::new(5.0, 5.0, 51.0) / 51.0;
    // The ray meets the disc at 31.5, in a ramp from -8 to 32.
    assert!(error(&camera(None, release("1.21.4"))(&scene), &scene, |_| fog) <= 1.5);
    let expected = |_| sky.lerp(fog, 31.5 / 96.0);
    assert!(error(&camera(None, release("1.21.8"))(&scene), &scene, expected) <= 2.5);
}

#[test]
fn the_nights_fog_is_greyer_in_26_2_alone() {
    let below = |name| -> RgbaImage {
        let scene = Scene { chunks: 32, fov: 10.0, ..looking(0.0, 30.0, 21_000.0) };
        camera(None, release(name))(&scene)
    };
    for (name, tint) in [("26.1", 15.0), ("26.2", 20.5), ("26.3", 15.0), ("26.4", 15.0)] {
        let expected = DVec3::new(192.0 * tint, 216.0 * tint, 255.0 * 22.0) / 255.0 / 255.0;
        assert!(pixel(&below(name), 0, 0).abs_diff_eq(expected, 1.5 / 255.0), "{name}");
    }
}

#[test]
fn the_occluder_of_26_4_paints_fog_over_a_sun_below_the_horizon() {
    let scene = looking(90.0, 15.0, 13_700.0);
    let middle = |name| camera(None, release(name))(&scene)[(48, 27)][1];
    assert!(middle("26.3") > 240 && middle("26.4") < 60);
}
