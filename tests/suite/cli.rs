//! The commands as scripts meet them: files, exit codes and output.

mod max_size;
pub mod outputs;
#[cfg(windows)]
mod windows;

use std::fs;

use serde_json::{Value, json};
use skywright::pack::Pack;

use crate::oracle::{color, error};
use crate::support::*;

fn json_in(folder: &Folder, pack: &str, path: &str) -> Value {
    serde_json::from_slice(&Pack::open(&folder.path(pack)).unwrap().read(path).unwrap()).unwrap()
}

#[test]
fn the_same_input_gives_the_same_bytes_on_any_number_of_cores() {
    let folder = Folder::with_faces(512);
    let summary = folder.run("build faces").succeeds();
    assert!(summary.contains("six 512 px faces"), "{summary}");
    assert!(summary.contains("8.00 MiB of video memory (2048×1024)"), "{summary}");
    Ran::of(folder.skywright("build faces -o again.zip").env("RAYON_NUM_THREADS", "1")).succeeds();
    assert!(folder.read("faces-sky.zip") == folder.read("again.zip"));
    assert!(folder.run("check again.zip --deny warnings").succeeds().contains(" against built-in"));
    folder.run("build faces --smallest -o small.zip").succeeds();
    assert!(folder.read("small.zip").len() < folder.read("again.zip").len());
}

#[test]
fn the_examples_build_and_pass_their_check() {
    let folder = Folder::empty();
    for sky in ["evening", "day-and-night"] {
        folder.run(&format!("build '{}' --face-size 64", example(sky).display())).succeeds();
    }
    for pack in ["warm-light", "brighter-light"] {
        let packs = format!("day-and-night-sky.zip '{}'", example(pack).display());
        folder.run(&format!("check {packs} --deny warnings")).succeeds();
    }
}

#[test]
fn exit_codes_tell_bad_input_from_wrong_usage() {
    let folder = Folder::empty();
    for (command, code) in [
        ("--help", 0),
        ("build nothing", 1),
        ("check nothing", 1),
        ("build --mode 3", 2),
        ("check", 2),
        ("render -o a.png --fov nan", 2),
    ] {
        assert_eq!(folder.run(command).code, code, "{command}");
    }
    assert!(folder.run("completions bash").succeeds().contains("--horizon-fog"));
}

#[test]
fn users_text_stays_text_in_json_glsl_and_the_terminal() {
    let (folder, text) = (Folder::with_faces(8), "a\"b */ \\\n#error \u{1b}[2J é");
    folder.write(
        "skywright.toml",
        format!("[pack]\ndescription = {0}\n[[layer]]\nimages = 'faces'\nname = {0}", json!(text)),
    );
    assert!(!folder.run("build -o sky.zip").succeeds().contains('\u{1b}'));
    assert_eq!(json_in(&folder, "sky.zip", "pack.mcmeta")["pack"]["description"], text);
}

#[test]
fn install_puts_the_pack_in_the_launchers_folder() {
    let folder = Folder::with_faces(8);
    folder.run("build faces --install").fails_with("cannot find the launcher's folder");
    fs::create_dir(folder.path(".minecraft")).unwrap();
    folder.run("build faces --install").succeeds();
    assert!(folder.path(".minecraft/resourcepacks/faces-sky.zip").is_file());
    assert!(!folder.path("faces-sky.zip").exists());
}

#[test]
fn the_last_line_tells_a_player_or_a_servers_owner_what_to_do_next() {
    let folder = Folder::with_faces(8);
    pack_of(&[]).write(&folder.path("server.zip")).unwrap();
    for (options, advice) in [
        ("", "put it in the game's resourcepacks folder"),
        ("--into server.zip", "put its address and SHA-1 in server.properties"),
        ("--into server.zip -o folder", "a server can send only a zip"),
        ("--into server.zip --install=.", "to see it, switch it on"),
        ("--server-properties https://example.org/sky.zip", "upload it to that address"),
    ] {
        let report = folder.run(&format!("build faces --game 26.1 {options}")).succeeds();
        assert!(report.lines().last().unwrap().contains(advice), "{report}");
    }
}

#[test]
fn paths_are_printed_with_one_kind_of_slash() {
    let folder = Folder::with_faces(8);
    let pack = pack_of(&[("shaders/core/sky.fsh", "#version 330\nbroken")]);
    pack.write(&folder.place("my/pack")).unwrap();
    let typed = format!("my{}pack", std::path::MAIN_SEPARATOR);
    let checked = folder.run(&format!("check '{typed}' --game 26.1"));
    checked.fails_with("my/pack/assets/minecraft/shaders/core/sky.fsh:2:1");
    let built = folder.run(&format!("build faces --game 26.1 -o '{typed}'")).succeeds();
    assert!(built.contains("wrote my/pack"), "{built}");
    folder.write("faces/east.png", &folder.read("faces/east.png")[..60]);
    folder.run("build faces").fails_with("`faces/east.png`");
}

#[test]
fn releases_set_the_formats_and_26_4_is_marked_as_provisional() {
    let folder = Folder::with_faces(8);
    for (options, formats) in
        [("", [18, 104]), ("--game 26.1", [84, 84]), ("--game 26.4,26.2", [88, 104])]
    {
        let summary = folder.run(&format!("build faces -o sky.zip {options}")).succeeds();
        let pack = &json_in(&folder, "sky.zip", "pack.mcmeta")["pack"];
        assert_eq!([&pack["min_format"], &pack["max_format"]], formats);
        assert_eq!(summary.contains("26.4: provisional"), formats[1] == 104);
    }
}

#[test]
fn a_datapack_is_written_beside_the_pack() {
    let folder = Folder::empty();
    folder.flat("sky.png", [0x80, 0x20, 0xc0, 255]);
    folder.run("build sky.png -o sky.zip --datapack").succeeds();
    let path = "1.21.11/data/skywright/timeline/still_sky.json";
    let pins_the_sun = || {
        json_in(&folder, "sky-datapack.zip", path)["tracks"]["minecraft:visual/sun_angle"]
            .is_object()
    };
    assert!(pins_the_sun());
    folder.run("build sky.png -o sky.zip --datapack --datapack-sun keep").succeeds();
    assert!(!pins_the_sun());
}

#[test]
fn night_images_take_over_as_the_games_sky_darkens() {
    let folder = Folder::with_faces(128);
    folder.flat("night.png", [0, 0, 51, 255]);
    for (time, night) in [(6000.0, 0.0), (12_768.5, 0.5), (18_000.0, 1.0)] {
        let sky = "faces --night night.png --daylight ignore --moon hide --stars hide";
        folder.run(&format!("render {sky} --time {time} --size 64x36 -o shot.png")).succeeds();
        let shot = image::open(folder.path("shot.png")).unwrap().into_rgba8();
        let expected = |ray| color(ray).lerp(glam::DVec3::Z * 0.2, night);
        assert!(error(&shot, &looking(0.0, 0.0, time), expected) <= 2.0);
    }
}
