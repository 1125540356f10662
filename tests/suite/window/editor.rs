//! Whole jobs in the real window, done as someone without a terminal would do them.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use skywright::generate::Fade;
use skywright::project::Project;

use super::drop::drop_files;
use super::*;

const DAY: [u8; 4] = [90, 160, 240, 255];
const NIGHT: [u8; 4] = [10, 20, 60, 255];
/// A pixel of the sky that no message covers.
const SKY: (u32, u32) = (60, 560);

fn open(path: &Path) -> Screen {
    Screen::preview(&[&path, &"--no-ground", &"--no-clouds", &"--pitch=-40"])
}

fn wait(screen: &Screen, what: &str, wanted: impl Fn(&RgbaImage) -> bool) {
    screen.wait_for_rows(what, WHOLE, wanted);
}

fn wait_for_title(screen: &Screen, name: &str) {
    let title = || screen.input("search --name ^skywright getwindowname");
    wait(screen, name, |_| title().trim() == format!("skywright: {name}"));
}

/// A dialog dims all that is behind it.
fn has_dialog(picture: &RgbaImage) -> bool {
    picture[(1277, 717)][2] < 30
}

/// Has the next file dialog answer with `path`. With no desktop portal, that dialog is `zenity`.
pub fn will_choose(screen: &Screen, path: &Path) {
    let program = screen.folder.path().join("zenity");
    fs::write(&program, format!("#!/bin/sh\necho '{}'\n", path.display())).unwrap();
    fs::set_permissions(program, fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn two_dropped_pictures_become_an_installed_pack_and_a_project() {
    let folder = Folder::empty();
    folder.flat("lake.png", DAY);
    folder.flat("aurora.png", NIGHT);
    let screen = Screen::start(&[]);
    let game = screen.folder.path().join(".minecraft");
    fs::create_dir(&game).unwrap();
    wait_for_title(&screen, "vanilla");
    screen.input("key g");
    drop_files(&screen, &[folder.path("aurora.png"), folder.path("lake.png")]);
    wait(&screen, "the day", |picture| picture[SKY].0 == DAY);
    wait_for_title(&screen, "lake *");
    screen.input("mousemove 1212 243 sleep 0.5 click 1");
    wait(&screen, "the night, where the timeline was clicked", |picture| picture[SKY].0 == NIGHT);

    screen.input("key ctrl+i");
    wait(&screen, "a receipt", has_dialog);
    let installed = Pack::open(&game.join("resourcepacks/lake-sky.zip")).unwrap();
    let view = camera(Some(&installed), release("26.2"));
    assert_eq!(
        [6000.0, 18_000.0].map(|time| view(&looking(0.0, 30.0, time))[(5, 50)].0),
        [DAY, NIGHT]
    );

    will_choose(&screen, &folder.path("skywright.toml"));
    screen.input("key Return sleep 0.5 key ctrl+s");
    wait_for_title(&screen, "lake");
    let project = Project::read(&folder.path("skywright.toml")).unwrap();
    assert_eq!(
        project.layers.iter().map(|layer| layer.fade).collect::<Vec<_>>(),
        [None, Some(Fade::NIGHT)]
    );
}

#[test]
fn a_change_can_be_undone_and_is_not_lost_without_a_question() {
    let folder = Folder::empty();
    folder.flat("lake.png", DAY);
    let text =
        "[sky]\nmode = 2 # for the lobby\n\n# Painted by hand.\n[[layer]]\nimages = 'lake.png'\n";
    folder.write("lobby.toml", text);
    let screen = open(&folder.path("lobby.toml"));
    wait(&screen, "the sky", |picture| picture[SKY].0 == DAY);
    for (key, title) in [("1", "lobby *"), ("ctrl+z", "lobby"), ("ctrl+y", "lobby *")] {
        screen.input(&format!("key {key}"));
        wait_for_title(&screen, title);
    }

    let ask = || {
        drop_files(&screen, &[example("warm-light")]);
        wait(&screen, "a question", has_dialog);
    };
    ask();
    screen.input("key Escape");
    wait(&screen, "the same sky", |picture| picture[SKY].0 == DAY);
    assert_eq!(folder.read("lobby.toml"), text.as_bytes());
    ask();
    screen.input("key Return");
    wait_for_title(&screen, "warm-light");
    assert_eq!(folder.read("lobby.toml"), text.replace("= 2", "= 1").as_bytes());
}

#[test]
fn a_missing_image_is_picked_up_and_a_bad_drop_keeps_the_picture() {
    let folder = Folder::empty();
    folder.write("lobby.toml", "[[layer]]\nimages = 'art/later/lake.png'");
    let screen = open(&folder.path("lobby.toml"));
    wait(&screen, "that the image is missing", has_error_box);
    folder.flat("art/later/lake.png", DAY);
    let wait_for = |what, is_broken| {
        wait(&screen, what, |picture| picture[SKY].0 == DAY && has_error_box(picture) == is_broken);
    };
    wait_for("the image", false);

    folder.write("broken.png", "no picture");
    drop_files(&screen, &[folder.path("broken.png")]);
    wait_for("an error over the last good sky", true);
    screen.input("key ctrl+z");
    wait_for("the sky without that layer", false);
    folder.write("notes.txt", "");
    drop_files(&screen, &[folder.path("notes.txt")]);
    wait_for("a refusal over the same sky", true);
    wait_for_title(&screen, "lobby");
}

#[test]
fn a_wrong_layout_shows_its_broken_edges_and_is_mended_from_the_menu() {
    let folder = Folder::empty();
    let stretched =
        image::imageops::resize(&crate::oracle::panorama(512), 384, 256, image::imageops::Triangle);
    stretched.save(folder.path("sky.png")).unwrap();
    let screen = Screen::preview(&[&folder.path("sky.png"), &"--no-ground", &"--layout=optifine"]);
    let has_red_edges =
        |picture: &RgbaImage| picture.pixels().any(|pixel| pixel.0 == [255, 40, 40, 255]);
    wait_for_title(&screen, "sky");
    wait(&screen, "broken edges", has_red_edges);
    // Scrolls the menu of layouts up, opens it, and takes "panorama".
    screen.input("mousemove 1240 330 sleep 1 click 5 click 5 click 5 sleep 2");
    screen
        .input("mousemove 1120 293 sleep 0.5 click 1 sleep 1 mousemove 1100 340 sleep 0.5 click 1");
    let is_right =
        |picture: &RgbaImage| pixel(picture, 470, 360).abs_diff_eq(color(DVec3::Z), 0.03);
    wait(&screen, "the mended sky", |picture| is_right(picture) && !has_red_edges(picture));
}

#[test]
fn a_conversion_shows_its_losses_and_goes_into_a_copy_of_a_servers_pack() {
    let folder = Folder::empty();
    let world = "mod/assets/minecraft/optifine/sky/world0";
    for (name, keys) in [("sky1", "blend=replace"), ("sky2", "biomes=desert")] {
        folder.flat(&format!("{world}/{name}.png"), DAY);
        folder.write(&format!("{world}/{name}.properties"), format!("source=./{name}.png\n{keys}"));
    }
    pack_of(&[("texts/splashes.txt", "ours")]).write(&folder.path("server.zip")).unwrap();
    let server = folder.read("server.zip");
    let screen = open(&folder.path("mod"));
    wait(&screen, "the losses", |picture| picture[(1264, 700)].0 == [44, 38, 22, 255]);

    will_choose(&screen, &folder.path("server.zip"));
    screen.input("mousemove 1190 76 sleep 0.5 click 1");
    wait(&screen, "a receipt", has_dialog);
    let merged = Pack::open(&folder.path("server-with-sky.zip")).unwrap();
    assert!(merged.contains("assets/minecraft/texts/splashes.txt"));
    assert!(merged.paths().any(|path| path.ends_with("skybox_config.glsl")));
    assert!(folder.read("server.zip") == server);
}
