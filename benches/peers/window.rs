//! The real window at 1280×720, timed by watching a virtual screen.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use image::RgbaImage;
use skywright::game::Release;
use skywright::pack::{Pack, Stack, Vanilla};

use crate::screen::Screen;
use crate::timing::{median_of, shell};

/// Rows of the screen that are clear of the compass.
const SKY_ROW: u32 = 100;
const GROUND_ROW: u32 = 650;
/// Where the panel has the slider for the brightness of a sky's only layer.
const BRIGHTNESS_ROW: u32 = 474;
/// The picture's width, without the panel and a margin.
const PICTURE_WIDTH: usize = 900;

fn row(screen: &Screen, y: u32) -> RgbaImage {
    screen.rows(y..y + 1)
}

fn wait_for_change(screen: &Screen, y: u32, before: &RgbaImage) -> RgbaImage {
    let picture = ..4 * PICTURE_WIDTH;
    screen.wait_for_rows("a new frame", y..y + 1, |row| {
        row.as_raw()[picture] != before.as_raw()[picture]
    })
}

/// Opens the window, and gives it once it is at rest, with the seconds until its first sky.
fn open(input: &Path, options: &[&str]) -> (Screen, f64) {
    let mut arguments: Vec<&dyn AsRef<OsStr>> = vec![&input];
    arguments.extend(options.iter().map(|option| option as &dyn AsRef<OsStr>));
    let (screen, start) = (Screen::preview(&arguments), Instant::now());
    // An empty window is dark grey.
    screen.wait_for_rows("a sky", SKY_ROW..SKY_ROW + 1, |row| row[(10, 0)][2] > 64);
    let seconds = start.elapsed().as_secs_f64();
    sleep(Duration::from_secs(4));
    (screen, seconds)
}

fn frames_a_second(screen: &Screen) -> f64 {
    const FRAMES: u32 = 120;
    screen.input("key p sleep 1");
    let (start, mut last) = (Instant::now(), row(screen, SKY_ROW));
    for _ in 0..FRAMES {
        last = wait_for_change(screen, SKY_ROW, &last);
    }
    f64::from(FRAMES) / start.elapsed().as_secs_f64()
}

/// The median of the seconds from saving `file` to its picture at full size. `edit` is given a
/// [`new_number`].
fn reload(screen: &Screen, y: u32, file: &Path, edit: fn(&str, u32) -> String) -> f64 {
    let text = fs::read_to_string(file).unwrap();
    let mut times = Vec::new();
    for _ in 0..5 {
        let (before, start) = (row(screen, y), Instant::now());
        fs::write(file, edit(&text, new_number())).unwrap();
        wait_for_change(screen, y, &before);
        times.push(start.elapsed().as_secs_f64());
        sleep(Duration::from_secs(1));
        fs::write(file, &text).unwrap();
        sleep(Duration::from_secs(1));
    }
    median_of(times)
}

/// The median of the seconds from a click on the editor's brightness slider to its picture.
fn change_brightness(screen: &Screen) -> f64 {
    let mut times = Vec::new();
    for x in [1064, 1080, 1067, 1083, 1070] {
        let before = row(screen, SKY_ROW);
        screen.input(&format!("mousemove {x} {BRIGHTNESS_ROW} sleep 1 mousedown 1"));
        let start = Instant::now();
        wait_for_change(screen, SKY_ROW, &before);
        times.push(start.elapsed().as_secs_f64());
        screen.input("mouseup 1 sleep 1");
    }
    median_of(times)
}

/// A number that no earlier run had, since a driver keeps what it has compiled on disk.
fn new_number() -> u32 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap().subsec_micros()
}

/// Adds a statement that paints stripes to the end of `main`, which is new code for the driver.
fn add_stripes(text: &str, number: u32) -> String {
    let (start, _) = text.rsplit_once('}').unwrap();
    format!("{start} if ((int(gl_FragCoord.x) + {number}) % 16 == 0) fragColor.g = 1.0; }}")
}

fn change_heading(text: &str, number: u32) -> String {
    text.replace("SKY_HEADING 0.0", &format!("SKY_HEADING 40.{number}"))
}

/// The file in the folder `pack` that the game reads for a shader.
fn file_of(pack: &Path, shader: &str) -> PathBuf {
    let stack = Stack::new(&[Pack::open(pack).unwrap()], &Vanilla::built_in(Release::newest()));
    stack.find(&format!("assets/minecraft/shaders/{shader}")).unwrap().name().into()
}

/// A pack that overrides one shader with a copy of our stand-in for it.
fn overriding(folder: &Path, shader: &str) -> PathBuf {
    let path = format!("assets/minecraft/shaders/{shader}");
    let stack = Stack::new(&[], &Vanilla::built_in(Release::newest()));
    let mut pack = Pack::default();
    let formats = r#""min_format": 75, "max_format": 999"#;
    pack.insert("pack.mcmeta", format!(r#"{{"pack": {{"description": "", {formats}}}}}"#));
    pack.insert(&path, stack.find(&path).unwrap().bytes().unwrap().to_vec());
    let place = folder.join(shader.replace(['/', '.'], "-"));
    pack.write(&place).unwrap();
    place
}

pub fn run(folder: &Path) {
    crate::build::prepare(folder);
    assert!(shell(folder, "$SKYWRIGHT build faces --mode 1 -o turning"));
    let (pack, game) = (folder.join("turning"), format!("--game={}", Release::newest().name));
    let print = |name: &str, seconds: f64| println!("{name:52}{seconds:7.3} s");

    print("first frame, from six 2048 px JPEGs", open(&folder.join("faces"), &[]).1);
    for (name, ground) in [("the sky alone", "--no-ground"), ("with ground", "--ground")] {
        let (screen, seconds) = open(&pack, &[ground]);
        print(&format!("first frame of their pack, {name}"), seconds);
        println!("{:52}{:7.1}", format!("frames a second, {name}"), frames_a_second(&screen));
    }

    let heading = format!("--heading=0.{}", new_number());
    let seconds = change_brightness(&open(&folder.join("faces"), &[&heading]).0);
    print("from a setting in the editor to its picture", seconds);

    println!("from saving a shader to its picture, with ground");
    for (shader, y) in [("core/sky.fsh", SKY_ROW), ("core/terrain.fsh", GROUND_ROW)] {
        let own = overriding(folder, shader);
        let (screen, _) = open(&own, &[&game]);
        let seconds = reload(&screen, y, &file_of(&own, shader), add_stripes);
        print(&format!("a new statement in {shader}"), seconds);
    }
    let (screen, _) = open(&pack, &[&game]);
    let sun = file_of(&pack, "core/position_tex.fsh");
    print("a new statement in a built sky", reload(&screen, SKY_ROW, &sun, add_stripes));
    let settings = file_of(&pack, "include/skybox_config.glsl");
    print("a new number in its settings", reload(&screen, SKY_ROW, &settings, change_heading));
}
