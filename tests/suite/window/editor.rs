//! Whole jobs in the real window, done as someone without a terminal would do them.

mod controls;
mod desktop;
mod user;

use image::codecs::gif::GifEncoder;
use image::{Delay, Frame, Rgba};
use skywright::generate::{Fade, Mode};
use skywright::project::{LayerSpec, Project};

use super::*;
use desktop::{ask_to_close, drop_files};
pub use user::will_choose;
use user::*;

const INSTALL: Place = (990, 77);
const ADD_TO_SERVER_PACK: Place = (1190, 77);
/// Of the first screen, and of the question about unsaved changes.
const BUTTON_COLUMNS: [u32; 3] = [485, 640, 795];

/// A project of one layer, `lobby.toml`.
fn lobby() -> Folder {
    let folder = Folder::empty();
    folder.flat("lake.png", DAY);
    folder.write("lobby.toml", "[[layer]]\nimages = 'lake.png'\n");
    folder
}

/// Saves the lobby, which has to have changes, and reads its file.
fn saved(screen: &Screen, folder: &Folder) -> Project {
    wait_for_title(screen, "lobby *");
    screen.input("key ctrl+s");
    wait_for_title(screen, "lobby");
    Project::read(&folder.path("lobby.toml")).unwrap()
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
    wait_for_sky(&screen, "the day", DAY);
    wait_for_title(&screen, "lake *");
    click(&screen, (1210, 275));
    wait_for_sky(&screen, "the night, where the timeline was clicked", NIGHT);

    click(&screen, INSTALL);
    wait(&screen, "a receipt", has_dialog);
    let installed = Pack::open(&game.join("resourcepacks/lake-sky.zip")).unwrap();
    let view = camera(Some(&installed), release("26.2"));
    assert_eq!(
        [6000.0, 18_000.0].map(|time| view(&looking(0.0, 30.0, time))[(5, 50)].0),
        [DAY, NIGHT]
    );

    screen.input("key Return");
    wait(&screen, "no receipt", |picture| !has_dialog(picture));
    will_choose(&screen, &folder.place("lobby/skywright.toml"));
    screen.input("key ctrl+s");
    wait_for_title(&screen, "lobby");
    let project = Project::read(&folder.path("lobby/skywright.toml")).unwrap();
    assert_eq!(
        project.layers.iter().map(|layer| layer.fade).collect::<Vec<_>>(),
        [None, Some(Fade::NIGHT)]
    );
}

#[test]
fn a_change_can_be_undone_and_is_not_lost_without_a_question() {
    let folder = lobby();
    let text =
        "[sky]\nmode = 2 # for the lobby\n\n# Painted by hand.\n[[layer]]\nimages = 'lake.png'\n";
    folder.write("lobby.toml", text);
    let screen = open(&folder.path("lobby.toml"), &[]);
    wait_for_sky(&screen, "the sky", DAY);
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
    wait_for_sky(&screen, "the same sky", DAY);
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
    let screen = open(&folder.path("lobby.toml"), &[]);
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
    let (menu, panorama) = ((1160, 539), (1160, 262));
    wait(&screen, "the layouts", |picture| picture[menu].0 == BUTTON);
    click(&screen, menu);
    wait_for_popup(&screen, "their menu", panorama);
    click(&screen, panorama);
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
    let screen = open(&folder.path("mod"), &[]);
    wait(&screen, "the losses", has_warnings);

    will_choose(&screen, &folder.path("server.zip"));
    click(&screen, ADD_TO_SERVER_PACK);
    wait(&screen, "a receipt", has_dialog);
    let merged = Pack::open(&folder.path("server-with-sky.zip")).unwrap();
    assert!(merged.contains("assets/minecraft/texts/splashes.txt"));
    assert!(merged.paths().any(|path| path.ends_with("skybox_config.glsl")));
    assert!(folder.read("server.zip") == server);
}

#[test]
fn each_choice_on_the_first_screen_opens_a_sky() {
    let folder = lobby();
    folder.flat("hills/sky.png", GREEN);
    let screen = Screen::preview(&[&"--no-ground", &"--pitch=-40"]);
    let choose = |place| {
        wait_for_popup(&screen, "the first screen", (400, 250));
        click(&screen, place);
    };
    let [files, folders, example] = BUTTON_COLUMNS.map(|x| (x, 417));
    for (button, path, color) in [(files, "lake.png", DAY), (folders, "hills", GREEN)] {
        will_choose(&screen, &folder.path(path));
        choose(button);
        wait_for_sky(&screen, path, color);
        screen.input("key ctrl+n");
    }

    choose(example);
    wait_for_title(&screen, "evening");
    let unpacked = screen.folder.path().join(".local/share/skywright/evening");
    folder.run(&format!("render '{}' --pitch=-40 -o shot.png", unpacked.display())).succeeds();
    let expected = image::open(folder.path("shot.png")).unwrap().into_rgba8();
    screen.input("key h");
    wait(&screen, "the example", |picture| *picture == expected);

    screen.input("key h key ctrl+n");
    choose((530, 455));
    wait_for_title(&screen, "colours *");
}

#[test]
fn closing_the_window_asks_about_unsaved_changes() {
    let [save, discard, cancel] = BUTTON_COLUMNS.map(|x| (x, 392));
    for (answer, mode) in [(save, Mode::Turning), (discard, Mode::Still)] {
        let folder = lobby();
        let mut screen = open(&folder.path("lobby.toml"), &[]);
        wait_for_title(&screen, "lobby");
        screen.input("key 1");
        wait_for_title(&screen, "lobby *");
        let close_and_answer = |button| {
            ask_to_close(&screen);
            wait_for_popup(&screen, "a question", (400, 300));
            click(&screen, button);
        };
        close_and_answer(cancel);
        wait_for_sky(&screen, "the sky again", DAY);
        close_and_answer(answer);
        assert!(wait_for_exit(&mut screen).success());
        assert_eq!(Project::read(&folder.path("lobby.toml")).unwrap().sky.mode, mode);
    }
}

#[test]
fn options_lie_over_a_reloaded_project_once_and_no_more_after_saving() {
    let folder = lobby();
    folder.flat("hills.png", GREEN);
    folder.flat("stars.png", NIGHT);
    let night = format!("--night={}", folder.path("stars.png").display());
    let screen = open(&folder.path("lobby.toml"), &[&night]);
    wait_for_sky(&screen, "the lake", DAY);
    for (from, to, color, key) in [("lake", "hills", GREEN, "1"), ("hills", "lake", DAY, "2")] {
        let text = String::from_utf8(folder.read("lobby.toml")).unwrap();
        folder.write("lobby.toml", text.replace(from, to));
        wait_for_sky(&screen, to, color);
        screen.input(&format!("key {key}"));
        let names: Vec<_> = saved(&screen, &folder).layers.iter().map(LayerSpec::name).collect();
        assert_eq!(names, [to, "stars"]);
    }
}

#[test]
fn a_function_is_drawn_and_its_mistakes_show_over_the_last_good_picture() {
    let folder = lobby();
    let save = |color: &str| {
        let head = "vec4 sky(vec3 direction, float time, float age, float rain)";
        folder.write("glow.glsl", format!("{head} {{ return vec4({color}, 1.0); }}"));
    };
    let screen = open(&folder.path("lobby.toml"), &[]);
    let wait_for = |what, color: [u8; 4], is_broken| {
        wait(&screen, what, |picture| {
            picture[SKY].0 == color && has_error_box(picture) == is_broken
        });
    };
    wait_for("the lake", DAY, false);
    save("0.0, 1.0, 0.0");
    drop_files(&screen, &[folder.path("glow.glsl")]);
    wait_for("green", [0, 255, 0, 255], false);
    save("oops");
    wait_for("an error over green", [0, 255, 0, 255], true);
    save("0.0, 0.0, 1.0");
    wait_for("blue", [0, 0, 255, 255], false);
}

#[test]
fn a_dropped_gif_becomes_a_layer_and_plays_while_the_day_stands_still() {
    const ORANGE: [u8; 4] = [220, 120, 60, 255];
    let folder = lobby();
    let frame = |color| {
        let delay = Delay::from_numer_denom_ms(1000, 1);
        Frame::from_parts(RgbaImage::from_pixel(6, 4, Rgba(color)), 0, 0, delay)
    };
    let file = fs::File::create(folder.path("blink.gif")).unwrap();
    GifEncoder::new(file).encode_frames([GREEN, ORANGE].map(frame)).unwrap();
    let screen = open(&folder.path("lobby.toml"), &[]);
    wait_for_sky(&screen, "the lake", DAY);
    drop_files(&screen, &[folder.path("blink.gif")]);
    for color in [GREEN, ORANGE, GREEN, ORANGE] {
        wait_for_sky(&screen, "the next frame", color);
    }
    let names: Vec<_> = saved(&screen, &folder).layers.iter().map(LayerSpec::name).collect();
    assert_eq!(names, ["lake", "blink"]);
}

#[test]
fn a_wallpaper_becomes_a_panorama_with_one_click() {
    const MAIN_BUTTON: [u8; 4] = [46, 130, 76, 255];
    let folder = lobby();
    RgbaImage::from_pixel(160, 90, Rgba(GREEN)).save(folder.path("wallpaper.png")).unwrap();
    let screen = open(&folder.path("lobby.toml"), &[]);
    wait_for_sky(&screen, "the lake", DAY);
    drop_files(&screen, &[folder.path("wallpaper.png")]);
    let button =
        |picture: &RgbaImage| (0..300).map(|y| (36, y)).find(|&at| picture[at].0 == MAIN_BUTTON);
    let offered = screen.wait_for_rows("a button", WHOLE, |picture| button(picture).is_some());
    let (x, top) = button(&offered).unwrap();
    click(&screen, (x + 30, top + 8));
    wait(&screen, "the wallpaper", |picture| picture[SKY].0 == GREEN && !has_error_box(picture));
}
