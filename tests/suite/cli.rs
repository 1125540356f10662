//! The commands as scripts meet them: files, exit codes and output.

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
    assert!(
        summary.contains("six 512 px faces")
            && summary.contains("8.00 MiB of video memory (2048×1024)"),
        "{summary}"
    );
    folder.shell("RAYON_NUM_THREADS=1 $0 build faces -o again.zip").succeeds();
    assert!(folder.read("faces-sky.zip") == folder.read("again.zip"));
    assert!(
        folder
            .run("check again.zip --deny warnings")
            .succeeds()
            .contains("checked 1.21.11, 26.1, 26.2, 26.3 against built-in")
    );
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
        folder
            .run(&format!(
                "check day-and-night-sky.zip '{}' --deny warnings",
                example(pack).display()
            ))
            .succeeds();
    }
}

#[test]
fn exit_codes_tell_bad_input_from_wrong_usage() {
    let folder = Folder::empty();
    let codes = [
        "build nothing",
        "check nothing",
        "build --mode 3",
        "check",
        "render -o a.png --fov nan",
        "--help",
    ]
    .map(|it| folder.run(it).code);
    assert_eq!(codes, [1, 1, 2, 2, 2, 0]);
    assert!(folder.run("completions bash").succeeds().contains("--horizon-fog"));
}

#[test]
fn an_old_output_survives_bad_input_a_full_disk_and_a_kill() {
    let folder = Folder::with_faces(256);
    folder.run("build faces -o sky.zip").succeeds();
    folder.run("build faces -o sky").succeeds();
    let old = (folder.read("sky.zip"), folder.read("sky/assets/skywright/textures/sky/sheet.png"));
    for output in ["sky.zip", "sky"] {
        // Past this size a write fails or, unless the signal is ignored, kills the process.
        let limited =
            format!("ulimit -f 64; exec $0 build faces --heading 9 --face-size 250 -o {output}");
        let ran = folder.shell(&format!("trap '' XFSZ; {limited}"));
        assert_eq!(
            (ran.code, ran.err),
            (1, format!("error: cannot write `{output}`: file too large\n"))
        );
        assert_eq!(folder.shell(&limited).code, -1);
    }
    folder.run("build faces --sun kep").fails_with("is `keep`, `hide` or a picture");
    folder.run("build faces -o missing/sky.zip").fails_with("there is no folder `missing`");
    folder.write("faces/east.png", &folder.read("faces/east.png")[..900]);
    folder.run("build faces -o sky.zip").fails_with("faces/east.png`: the file is truncated");
    assert!(
        old == (folder.read("sky.zip"), folder.read("sky/assets/skywright/textures/sky/sheet.png"))
    );
}

#[test]
fn nothing_is_overwritten_that_skywright_did_not_write() {
    let folder = Folder::with_faces(8);
    Pack::open(&folder.path("faces")).unwrap().write(&folder.path("faces-sky.zip")).unwrap();
    folder.write("notes/keep.txt", "mine");
    folder.run("build faces -o faces").fails_with("would replace the input");
    folder.run("build faces -o .").fails_with("would replace the input");
    folder.run("build faces-sky.zip -o faces-sky.zip").fails_with("would replace the input");
    folder.run("render faces -o faces/top.png").fails_with("would replace the input");
    folder.run("build faces -o notes").fails_with("Skywright did not write `keep.txt`");
    folder.run("build faces").fails_with("Skywright did not write it");
    for _ in 0..2 {
        folder.run("build faces -o faces/built").succeeds();
    }
    folder.write("faces/built/assets/minecraft/shaders/include/skybox_config.glsl", "edited");
    folder.run("build faces -o faces/built").fails_with("was edited after it was built");
}

#[test]
fn a_closed_pipe_is_quiet() {
    let ran = Folder::with_faces(8).shell("for command in 'build faces' 'check faces-sky.zip' 'completions zsh'; do $0 $command | true; done");
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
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

#[cfg(target_os = "linux")]
#[test]
fn install_puts_the_pack_in_the_launchers_folder() {
    let folder = Folder::with_faces(8);
    folder.run("build faces --install").fails_with("cannot find the launcher's folder");
    fs::create_dir(folder.path(".minecraft")).unwrap();
    folder.run("build faces --install").succeeds();
    assert!(
        folder.path(".minecraft/resourcepacks/faces-sky.zip").is_file()
            && !folder.path("faces-sky.zip").exists()
    );
}

#[test]
fn releases_set_the_formats_and_26_4_is_only_on_request() {
    let folder = Folder::with_faces(8);
    for (options, formats) in
        [("", [75, 97]), ("--game 26.1", [84, 84]), ("--game 26.4,26.2", [88, 104])]
    {
        let summary = folder.run(&format!("build faces -o sky.zip {options}")).succeeds();
        let pack = &json_in(&folder, "sky.zip", "pack.mcmeta")["pack"];
        assert_eq!([&pack["min_format"], &pack["max_format"]], formats);
        assert_eq!(summary.contains("26.4 (provisional)"), formats[1] == 104);
    }
}

#[test]
fn a_datapack_pins_the_sun_and_tints_the_fog() {
    let folder = Folder::empty();
    folder.flat("sky.png", [0x80, 0x20, 0xc0, 255]);
    folder.run("build sky.png -o sky.zip --datapack").succeeds();
    let [newest, oldest] = ["", "1.21.11/"].map(|it| {
        json_in(&folder, "sky-datapack.zip", &format!("{it}data/skywright/timeline/still_sky.json"))
    });
    assert_eq!((&newest["clock"], &oldest["clock"]), (&json!("minecraft:overworld"), &Value::Null));
    let value = |track: &str| {
        newest["tracks"][format!("minecraft:visual/{track}")]["keyframes"][0]["value"].clone()
    };
    assert_eq!([value("sun_angle"), value("fog_color")], [json!(0.0), json!("#8020c0")]);
    folder.run("build sky.png --night sky.png --datapack").fails_with("neither fade nor turn");
}

#[test]
fn night_images_take_over_as_the_games_sky_darkens() {
    let folder = Folder::with_faces(128);
    folder.flat("night.png", [0, 0, 51, 255]);
    for (time, night) in [(6000.0, 0.0), (12_768.5, 0.5), (18_000.0, 1.0)] {
        folder.run(&format!("render faces --night night.png --moon hide --stars hide --time {time} --size 64x36 -o shot.png")).succeeds();
        let shot = image::open(folder.path("shot.png")).unwrap().into_rgba8();
        assert!(
            error(&shot, &looking(0.0, 0.0, time), |ray| color(ray)
                .lerp(glam::DVec3::Z * 0.2, night))
                <= 2.0
        );
    }
}
