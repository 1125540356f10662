//! The panel's controls, each clicked in the real window.

use serde_json::json;
use skywright::game::Release;
use skywright::generate::Tick;

use super::*;

/// The middle of a row of the timeline, counted from the top. The buttons come after the last.
fn row(number: u32) -> u32 {
    248 + 27 * number
}

#[test]
fn layers_are_added_ordered_and_removed() {
    let [add, up, down, remove] = [990, 1067, 1145, 1223];
    let folder = lobby();
    folder.flat("hills.png", GREEN);
    let screen = open(&folder.path("lobby.toml"), &[]);
    wait_for_sky(&screen, "the lake", DAY);
    will_choose(&screen, &folder.path("hills.png"));
    pick(&screen, (add, row(1)), 0);
    wait_for_sky(&screen, "the hills on top", GREEN);
    for (button, what, color) in [(down, "the lake on top", DAY), (up, "the hills again", GREEN)] {
        click(&screen, (button, row(2)));
        wait_for_sky(&screen, what, color);
    }
    pick(&screen, (add, row(2)), 2);
    wait(&screen, "a gradient", |picture| picture[SKY][2] > 200);
    click(&screen, (1000, row(2)));
    wait(&screen, "the lake chosen", |picture| picture[(958, row(2))][2] > 150);
    click(&screen, (remove, row(3)));
    wait(&screen, "two layers", |picture| picture[(1100, row(2))][2] < 150);
    let names: Vec<_> = saved(&screen, &folder).layers.iter().map(LayerSpec::name).collect();
    assert_eq!(names, ["hills", "colours"]);
}

#[test]
fn a_dropped_night_shows_at_once_and_its_fade_can_be_dragged() {
    let folder = lobby();
    folder.flat("stars.png", NIGHT);
    let screen = open(&folder.path("lobby.toml"), &[]);
    wait_for_sky(&screen, "the day", DAY);
    drop_files(&screen, &[folder.path("stars.png")]);
    wait_for_sky(&screen, "the night", NIGHT);

    let is_white = |picture: &RgbaImage, x| picture[(x, row(0) + 7)].0 == [255; 4];
    let move_to = |x: u32| format!("mousemove {x} {}", row(0) + 7);
    screen.input(&format!("{} mousedown 1", move_to(1159)));
    wait(&screen, "the handle grown", |picture| is_white(picture, 1154));
    for x in [1153, 1135, 1110] {
        screen.input(&move_to(x));
        wait(&screen, "the handle moved", |picture| is_white(picture, x - 3));
    }
    screen.input("mouseup 1");
    let start_of_night = || saved(&screen, &folder).layers[1].fade.unwrap().times()[0];
    assert_eq!(start_of_night(), Tick::NOON);
    screen.input("key ctrl+z");
    assert_eq!(start_of_night(), Fade::NIGHT.times()[0]);
}

#[test]
fn the_picture_follows_a_dragged_slider_and_its_cross_resets_it() {
    let folder = lobby();
    let screen = open(&folder.path("lobby.toml"), &[]);
    wait_for_sky(&screen, "the lake", DAY);
    let brightness = 474;
    screen.input(&format!("mousemove 1056 {brightness} mousedown 1"));
    wait_for_sky(&screen, "no brightness", [0, 0, 0, 255]);
    screen.input(&format!("mousemove 1190 {brightness}"));
    wait(&screen, "full brightness before the button is let go", |picture| picture[SKY][0] == 255);
    screen.input("mouseup 1");
    assert_eq!(saved(&screen, &folder).layers[0].brightness.get(), 8.0);
    click(&screen, (1253, brightness));
    wait_for_sky(&screen, "the lake again", DAY);
}

#[test]
fn choosing_a_release_redraws_for_it() {
    let choose = |screen: &Screen, menu, name| {
        pick(screen, menu, Release::all().rev().position(|other| other == release(name)).unwrap());
    };
    let folder = lobby();
    folder.write("lobby.toml", "pack.games = ['26.2']\n[[layer]]\nimages = 'lake.png'");
    let screen = open(&folder.path("lobby.toml"), &[]);
    wait(&screen, "the lake", |picture| picture[SKY].0 == DAY && !has_warnings(picture));
    choose(&screen, (1070, 130), "1.21.8");
    wait(&screen, "a warning", |picture| picture[SKY].0 == DAY && has_warnings(picture));

    // Up to 1.21.5 the game has no `core/sky`.
    let red = "#version 330\nout vec4 color;\nvoid main() { color = vec4(1.0, 0.0, 0.0, 1.0); }";
    pack_of(&[("shaders/core/sky.fsh", red)]).write(&folder.path("red")).unwrap();
    drop_files(&screen, &[folder.path("red")]);
    wait_for_title(&screen, "red");
    choose(&screen, (1070, 103), "26.1");
    wait(&screen, "a red sky", |picture| picture[(60, 300)].0 == [255, 0, 0, 255]);
    choose(&screen, (1070, 103), "1.21.4");
    wait(&screen, "the game's sky", |picture| picture[(60, 300)][2] == 255);
}

#[test]
fn a_target_is_chosen_from_its_menu_and_typed_text_shows_as_render_draws_it() {
    let folder = Folder::empty();
    let pass = json!({
        "vertex_shader": "core/screenquad", "fragment_shader": "post/green", "inputs": [], "output": "work",
    });
    let effect = json!({"targets": {"work": {}}, "passes": [pass]}).to_string();
    let green = "#version 330\nout vec4 color;\nvoid main() { color = vec4(0.0, 1.0, 0.0, 1.0); }";
    let pack = pack_of(&[("post_effect/hidden.json", &effect), ("shaders/post/green.fsh", green)]);
    pack.write(&folder.path("pack")).unwrap();
    let screen = open(&folder.path("pack"), &["--game=26.2", "--post=hidden"]);
    let (text_field, target_menu) = ((1100, 411), (1150, 459));
    wait(&screen, "the target menu", |picture| picture[target_menu].0 == BUTTON);
    pick(&screen, target_menu, 1);
    wait_for_sky(&screen, "the target", [0, 255, 0, 255]);
    pick(&screen, target_menu, 0);
    wait(&screen, "the frame", |picture| picture[SKY][2] == 255);

    click(&screen, text_field);
    wait(&screen, "the field in focus", |picture| picture[(1100, 401)][0] > 100);
    // Outside the field, each of these letters would change the view.
    screen.input("type gvtp");
    let scene = "--game=26.2 --post=hidden --no-clouds --pitch=-40 --size=941x720";
    folder.run(&format!("render pack {scene} --text=gvtp -o shot.png")).succeeds();
    let expected = image::open(folder.path("shot.png")).unwrap().into_rgba8();
    wait(&screen, "the text", |picture| {
        let mut beside_the_panel = expected.enumerate_pixels().filter(|(x, ..)| *x < 940);
        beside_the_panel.all(|(x, y, color)| picture[(x, y)] == *color)
    });
}

#[test]
fn a_converted_pack_takes_the_layers_of_the_biome_that_is_chosen() {
    let folder = Folder::empty();
    let world = "mod/assets/minecraft/optifine/sky/world0";
    for (name, color, keys) in [("sky1", DAY, ""), ("sky2", GREEN, "biomes=desert")] {
        folder.flat(&format!("{world}/{name}.png"), color);
        let properties = format!("source=./{name}.png\nblend=replace\n{keys}");
        folder.write(&format!("{world}/{name}.properties"), properties);
    }
    let screen = open(&folder.path("mod"), &[]);
    wait_for_sky(&screen, "the sky over the plains", DAY);
    pick(&screen, (1200, 198), 1);
    wait_for_sky(&screen, "the sky over the desert", GREEN);
}

#[test]
fn an_animation_and_its_video_memory_are_set_with_their_controls() {
    let folder = lobby();
    folder.write("lobby.toml", "[[layer]]\nimages = 'lake.png'\nkeep-orientation = true");
    RgbaImage::from_pixel(2, 6, Rgba(DAY)).save(folder.path("strip.png")).unwrap();
    let screen = open(&folder.path("lobby.toml"), &[]);
    wait_for_sky(&screen, "the lake", DAY);
    let [section, frame_rate, cross_fade, add_strip] = [324, 349, 412, 475];
    click(&screen, (1000, section));
    wait(&screen, "the animation's controls", |picture| picture[(1140, add_strip)].0 == BUTTON);
    will_choose(&screen, &folder.path("strip.png"));
    click(&screen, (1100, add_strip));
    let patch = saved(&screen, &folder).layers.remove(0).patches.remove(0);
    assert_eq!((patch.size, patch.frames), ([2, 2], vec![[0, 2], [1, 2], [2, 2]]));

    pick(&screen, (1130, cross_fade), 1);
    assert_eq!(saved(&screen, &folder).layers[0].cross_fade, Some(true));
    click(&screen, (1061, frame_rate));
    assert_eq!(saved(&screen, &folder).layers[0].frame_rate.unwrap().get(), 10.0);

    let (pack_tab, video_memory) = ((1150, 167), (1160, 472));
    click(&screen, pack_tab);
    wait(&screen, "the pack's tab", |picture| picture[(1120, 167)][2] > 150);
    pick(&screen, video_memory, 3);
    assert_eq!(saved(&screen, &folder).pack.video_memory, Some("64MB".parse().unwrap()));
}
