//! The data pack, read as the game reads a timeline.

use glam::DVec3;
use serde_json::{Value, json};
use skywright::project::Built;

use crate::support::*;

const PINK: DVec3 = DVec3::new(200.0, 120.0, 160.0);

fn built(settings: &str, more_layers: &str) -> Built {
    let folder = Folder::empty();
    folder.flat("pink.png", [200, 120, 160, 255]);
    folder.flat("night.png", [10, 20, 50, 255]);
    let layers = format!("[[layer]]\nimages = 'pink.png'\n{more_layers}");
    folder.write("skywright.toml", format!("[pack]\ndatapack = true\n[sky]\n{settings}\n{layers}"));
    folder.build_input("skywright.toml")
}

/// The timeline in the overlay whose name starts with `release`.
fn timeline(built: &Built, release: &str) -> Value {
    let pack = built.datapack.as_ref().unwrap();
    let path =
        pack.paths().find(|path| path.starts_with(release) && path.contains("skywright/timeline"));
    serde_json::from_slice(&pack.read(path.unwrap()).unwrap()).unwrap()
}

fn track_names(timeline: &Value) -> Vec<&str> {
    let names = timeline["tracks"].as_object().unwrap().keys();
    names.map(|name| name.trim_start_matches("minecraft:visual/")).collect()
}

/// The fog that a player sees over plains at 12 chunks, when the game's own sky has `daylight`.
fn fog_seen(timeline: &Value, tick: f64, daylight: f64) -> DVec3 {
    let keyframes =
        timeline["tracks"]["minecraft:visual/fog_color"]["keyframes"].as_array().unwrap();
    let read = |keyframe: &Value| {
        let color = u32::from_str_radix(&keyframe["value"].as_str().unwrap()[1..], 16).unwrap();
        let [_, red, green, blue] = color.to_be_bytes().map(f64::from);
        (keyframe["ticks"].as_f64().unwrap(), DVec3::new(red, green, blue))
    };
    let mut keyframes: Vec<_> = keyframes.iter().map(read).collect();
    keyframes.push((keyframes[0].0 + timeline["period_ticks"].as_f64().unwrap(), keyframes[0].1));
    assert!(keyframes.is_sorted_by(|one, next| one.0 < next.0));
    let next = keyframes.partition_point(|keyframe| keyframe.0 <= tick);
    let ((start, from), (end, to)) = (keyframes[next - 1], keyframes[next]);
    let sky = DVec3::new(120.0, 167.0, 255.0) * daylight;
    from.lerp(to, (tick - start) / (end - start)).lerp(sky, 1.0 - 0.53125_f64.powf(0.25))
}

#[test]
fn a_still_sky_pins_the_sun_and_leaves_the_skys_own_colour_alone() {
    let built = built("", "");
    let (oldest, newest) = (timeline(&built, "1.21.11"), timeline(&built, "26.1"));
    assert_eq!((&oldest["clock"], &newest["clock"]), (&Value::Null, &json!("minecraft:overworld")));
    assert_eq!(track_names(&newest), ["fog_color", "sunrise_sunset_color", "sun_angle"]);
    assert_eq!(
        newest["tracks"]["minecraft:visual/sun_angle"]["keyframes"],
        json!([{ "ticks": 0, "value": 0.0 }])
    );
    for (tick, daylight) in [(6000.0, 1.0), (18_000.0, 0.0)] {
        assert!(fog_seen(&newest, tick, daylight).abs_diff_eq(PINK, 1.0), "at {tick}");
    }
    assert!(built.limits.iter().any(|line| line.contains("daylight detectors")));
}

#[test]
fn without_the_pin_the_fog_darkens_with_the_sky() {
    let built = built("datapack-sun = 'keep'\nstars = 'hide'", "");
    let (timeline, draw) = (timeline(&built, "26.1"), camera(Some(&built.pack), release("26.3")));
    assert!(!track_names(&timeline).contains(&"sun_angle"));
    for (tick, daylight) in [(6000.0, 1.0), (12_768.5, 0.5), (18_000.0, 0.0)] {
        let sky = crate::oracle::pixel(&draw(&looking(10.0, 0.0, tick)), 48, 26) * 255.0;
        assert!(fog_seen(&timeline, tick, daylight).abs_diff_eq(sky, 3.0), "at {tick}");
    }
}

#[test]
fn a_solid_moon_is_found_by_the_sun_so_that_is_not_pinned() {
    let built = built("moon = 'night.png'\nmoon-blend = 'alpha'", "");
    assert!(!track_names(&timeline(&built, "26.1")).contains(&"sun_angle"));
}

#[test]
fn the_fog_follows_a_fading_sky_which_cannot_be_pinned() {
    let night =
        "[[layer]]\nimages = 'night.png'\nfade = { in = [14100, 14300], out = [20100, 20100] }";
    let built = built("", night);
    let timeline = timeline(&built, "26.1");
    assert_eq!(track_names(&timeline), ["fog_color"]);
    for (tick, night) in [(14_100.0, 0.0), (14_200.0, 0.5), (20_099.0, 1.0), (20_100.0, 0.0)] {
        let expected = PINK.lerp(DVec3::new(10.0, 20.0, 50.0), night);
        assert!(fog_seen(&timeline, tick, 0.0).abs_diff_eq(expected, 1.0), "at {tick}");
    }
    assert!(built.limits.iter().any(|line| line.contains("does not pin the sun")));
}
